/**
 * Source text, places in it, messages about those places, and wording that all messages share. Uses
 * no other package.
 */
@NullMarked
package cldb.frontend.source;

import org.jspecify.annotations.NullMarked;
