/** Build options, and the language versions and extensions on offer. Uses the source package. */
@NullMarked
package cldb.frontend.options;

import org.jspecify.annotations.NullMarked;
