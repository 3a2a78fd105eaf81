/**
 * Finds a built text in the strings of a host's source, character by character, and carries an edit
 * of those strings over to it. {@link cldb.platform.sources.strings.Passage} is the result. Uses
 * the front end's {@code source}.
 */
@NullMarked
package cldb.platform.sources.strings;

import org.jspecify.annotations.NullMarked;
