/**
 * All that differs between devices, as data. A program is compiled for one profile, which the
 * preprocessor, the checker, the engine and the API then read. Uses the options package.
 */
@NullMarked
package cldb.frontend.profile;

import org.jspecify.annotations.NullMarked;
