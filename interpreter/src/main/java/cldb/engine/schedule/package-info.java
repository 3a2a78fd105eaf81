/**
 * The order in which a launch runs, as a value that all tiers follow.
 *
 * <p>Work-groups run one after another. A group runs in {@link cldb.engine.schedule.Rounds}: in
 * each, some work-items take a turn, as far as their next {@link cldb.engine.schedule.Meeting}.
 * Uses no other package.
 */
@NullMarked
package cldb.engine.schedule;

import org.jspecify.annotations.NullMarked;
