/** The way into the front end: from source text to a typed tree. Uses all packages below it. */
@NullMarked
package cldb.frontend;

import org.jspecify.annotations.NullMarked;
