/**
 * The checks between commands: races of commands with each other and with the host, and the bytes
 * that nobody has written. Uses {@code log}, {@code trace}'s problems, {@code stack}, the host's
 * memory and the engine, and knows no API object.
 */
@NullMarked
package cldb.platform.hazards;

import org.jspecify.annotations.NullMarked;
