/** What names stand for, scope by scope. Uses the source, types, tree and rules packages. */
@NullMarked
package cldb.frontend.symbols;

import org.jspecify.annotations.NullMarked;
