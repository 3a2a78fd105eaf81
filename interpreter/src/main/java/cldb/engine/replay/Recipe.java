package cldb.engine.replay;

import cldb.engine.Kernel;
import cldb.engine.Settings;

/**
 * What decides a launch's course beside its arguments: its code, its checks and the user's edits.
 */
public final class Recipe {
  private final Kernel kernel;
  private final Settings settings;

  /** They no longer change. */
  final Edits edits;

  Recipe(Kernel kernel, Settings settings, Edits edits) {
    this.kernel = kernel;
    this.settings = settings;
    this.edits = edits;
  }

  /** With nothing set by the user. */
  public static Recipe of(Kernel kernel, Settings settings) {
    return new Recipe(kernel, settings, Edits.NONE);
  }

  public Kernel kernel() {
    return kernel;
  }

  Settings settings() {
    return settings;
  }

  public boolean hasEdits() {
    return !edits.isEmpty();
  }

  public boolean isSameAs(Recipe other) {
    return kernel == other.kernel && edits == other.edits && settings.equals(other.settings);
  }
}
