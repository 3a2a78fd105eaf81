/**
 * The C99 preprocessor, from text to tokens that know their place. Uses the source, types and
 * options packages.
 */
@NullMarked
package cldb.frontend.preprocess;

import org.jspecify.annotations.NullMarked;
