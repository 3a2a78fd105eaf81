/**
 * Lone kernels: reads a launch file, an Oclgrind {@code .sim} file or a DAP request into a {@link
 * cldb.platform.launchfile.LaunchConfig}, and binds it to a kernel's signature as a {@link
 * cldb.platform.launchfile.LoneLaunch}. Writes launch files too, and reads suppressions, which are
 * the same sort of JSON. Uses the front end, the engine, {@code data}, {@code report} and {@code
 * files}.
 */
@NullMarked
package cldb.platform.launchfile;

import org.jspecify.annotations.NullMarked;
