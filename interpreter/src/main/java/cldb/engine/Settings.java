package cldb.engine;

import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Spots;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How launches run.
 *
 * @param checks those that are in the kernel's code
 */
public record Settings(Set<CheckKind> checks, Tier tier, Spots spots) {
  public Settings {
    checks = Set.copyOf(checks);
  }

  public Settings(Set<CheckKind> checks, Tier tier) {
    this(checks, tier, Spots.beside(checks));
  }

  /** What runs the bytecode. All give the same bits. */
  public enum Tier {
    /**
     * The interpreter for short launches, JVM classes for the others, and vector code for kernels
     * that run long.
     */
    AUTO,
    INTERPRETER,
    /** JVM classes even for the shortest launch, and no vector code. */
    JVM,
    /** JVM classes and vector code even for the shortest launch. */
    VECTOR;

    /**
     * Whoever asks for compiled code by name wants to hear of its defects; others want their
     * results.
     */
    public boolean insistsOnCompiling() {
      return this == JVM || this == VECTOR;
    }
  }

  public static Settings defaults() {
    return new Settings(CheckKind.defaults(), Tier.AUTO);
  }

  /** The kinds that findings may bear. */
  public Set<CheckKind> findingKinds() {
    Set<CheckKind> kinds = new HashSet<>(checks);
    kinds.addAll(spots.kinds());
    return kinds;
  }

  /** Turns checks off, in spots too. */
  public Settings without(Set<CheckKind> unwanted) {
    Set<CheckKind> kept = new HashSet<>(checks);
    kept.removeAll(unwanted);
    boolean spotChecks = kept.contains(CheckKind.SPOT_CHECK);
    return new Settings(kept, tier, spots.without(spotChecks ? unwanted : Spots.KINDS));
  }

  /** Puts the checks of {@code spot-check} into the kernel's code, to look at these groups. */
  public Settings withSpotsIn(List<Spots.Stretch> groups) {
    return new Settings(findingKinds(), tier, new Spots(spots.kinds(), groups));
  }
}
