/** Source text, places in it, and messages about those places. Uses no other package. */
@NullMarked
package cldb.frontend.source;

import org.jspecify.annotations.NullMarked;
