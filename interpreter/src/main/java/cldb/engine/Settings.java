package cldb.engine;

import cldb.engine.fault.CheckKind;
import java.util.Set;

/** How launches run. */
public record Settings(Set<CheckKind> checks, Tier tier) {
  public Settings {
    checks = Set.copyOf(checks);
  }

  /** What runs the bytecode. All give the same bits. */
  public enum Tier {
    /** The interpreter for short launches, and JVM classes for the others. */
    AUTO,
    INTERPRETER,
    /** JVM classes even for the shortest launch. */
    JVM
  }

  public static Settings defaults() {
    return new Settings(CheckKind.defaults(), Tier.AUTO);
  }
}
