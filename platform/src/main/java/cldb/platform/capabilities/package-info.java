/**
 * What the platform and its device say of themselves: the engine's limits and features, or those of
 * a real device that work through cldb. It knows no object and no call.
 */
@NullMarked
package cldb.platform.capabilities;

import org.jspecify.annotations.NullMarked;
