package cldb.engine.checks;

import java.util.stream.Stream;

/** The ways to touch shared memory. */
enum AccessKind {
  WRITE("write"),
  READ("read"),
  ATOMIC_WRITE("atomic update"),
  ATOMIC_READ("atomic read"),
  /** Counts as atomic, since it is the only atomic load that OpenCL 1.x has. */
  VOLATILE_READ("volatile read"),
  /** One of the {@link Guesses}, which may meet an atomic update. */
  GUESS("read");

  private final String noun;

  AccessKind(String noun) {
    this.noun = noun;
  }

  boolean writes() {
    return this == WRITE || this == ATOMIC_WRITE;
  }

  boolean isAtomic() {
    return this != WRITE && this != READ;
  }

  /** A bit, by ordinal, for each kind that conflicts with this one. */
  int rivals() {
    return Stream.of(values())
        .filter(other -> (writes() || other.writes()) && !(isAtomic() && other.isAtomic()))
        .mapToInt(other -> 1 << other.ordinal())
        .sum();
  }

  @Override
  public String toString() {
    return noun;
  }
}
