package cldb.engine.fault;

/** What users can turn on and off: a {@link CheckKind}, or a check of a layer above the engine. */
public interface Check {
  /** The word that users know it by. */
  String id();

  boolean isOnByDefault();

  String description();
}
