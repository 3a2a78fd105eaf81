/**
 * Captures a launch, chooses its side, runs it and reports on it: the same for a host and a lone
 * kernel, with and without the debugger. Uses {@code log}, {@code capture}, {@code launchfile},
 * {@code device}, {@code report} and the engine.
 */
@NullMarked
package cldb.platform.runner;

import org.jspecify.annotations.NullMarked;
