/**
 * All that differs between operating systems, behind {@link cldb.platform.system.OperatingSystem}.
 * It uses nothing else.
 */
@NullMarked
package cldb.platform.system;

import org.jspecify.annotations.NullMarked;
