/**
 * Real OpenCL devices, through JOCL: finds them, builds for them and runs launches on them. JOCL's
 * types stay inside this package, and nothing loads its native library until a device is asked for.
 * Uses the engine's launches and memory, and {@code executor}, {@code spec}, {@code programs},
 * {@code data}, {@code files} and {@code report}.
 */
@NullMarked
package cldb.platform.device;

import org.jspecify.annotations.NullMarked;
