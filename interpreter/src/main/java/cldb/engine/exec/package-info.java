/**
 * The interpreter, and what all tiers share: a launch's allocations, the checks on each access, and
 * the state of a running work-group. May use {@code cldb.engine}, {@code checks}, {@code bytecode},
 * {@code memory}, {@code schedule} and {@code fault}.
 */
@NullMarked
package cldb.engine.exec;

import org.jspecify.annotations.NullMarked;
