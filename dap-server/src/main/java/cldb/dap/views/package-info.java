/**
 * The custom requests behind the editor's views: the work-item map, the buffer viewer, the run's
 * launches, an origin's hops, and the host's trace, problems and objects. Answers are cut to what a
 * screen shows, so that their size does not grow with the launch. May use the debugger, {@code
 * cldb.dap.protocol}, the run's log, the host's trace and the engine's types and image formats.
 */
@NullMarked
package cldb.dap.views;

import org.jspecify.annotations.NullMarked;
