/**
 * Builds a program again from the files that the user has edited, and checks that it can take the
 * old one's place in a run. Uses {@code program}, {@code source}, the front end and the engine.
 */
@NullMarked
package cldb.debugger.reload;

import org.jspecify.annotations.NullMarked;
