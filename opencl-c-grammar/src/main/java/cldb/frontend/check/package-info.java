/**
 * From syntax to the typed tree: declarations, statements and expressions. An error abandons one
 * statement or declaration, by a {@code Rejection}, and checking goes on with the next. Uses every
 * other package of the front end but the top one.
 */
@NullMarked
package cldb.frontend.check;

import org.jspecify.annotations.NullMarked;
