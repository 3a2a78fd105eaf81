package cldb.engine.checks;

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

  boolean conflictsWith(AccessKind other) {
    return (writes() || other.writes()) && !(isAtomic() && other.isAtomic());
  }

  @Override
  public String toString() {
    return noun;
  }
}
