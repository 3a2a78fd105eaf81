/**
 * Makes the profile of a real device, by asking it and by running a probe on it, and compiles a
 * program as that device sees it. Uses {@code launchfile}, {@code capabilities} and {@code
 * executor}.
 */
@NullMarked
package cldb.platform.profile;

import org.jspecify.annotations.NullMarked;
