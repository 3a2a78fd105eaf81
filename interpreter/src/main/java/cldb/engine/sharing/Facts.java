package cldb.engine.sharing;

import org.jspecify.annotations.Nullable;

/** What holds at one place in a function, for every work-item that comes there. */
final class Facts {
  /** By the numbers that {@link Registers} gives them. Absent before the first assignment. */
  final @Nullable KnownValue[] variables;

  DigitLimits limits;
  PrivateWords words = PrivateWords.NONE;

  Facts(@Nullable KnownValue[] variables, DigitLimits limits) {
    this.variables = variables;
    this.limits = limits;
  }

  Facts copy() {
    Facts copy = new Facts(variables.clone(), limits);
    copy.words = words;
    return copy;
  }
}
