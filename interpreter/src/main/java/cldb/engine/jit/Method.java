package cldb.engine.jit;

/** One generated JVM method. Each is a hidden class of its own, which goes when its kernel does. */
abstract class Method {
  /** The arguments are a row's bounds for a {@link RowLoop}, and the entry for a {@link Part}. */
  abstract int run(CompiledGroup group, int first, int second);
}
