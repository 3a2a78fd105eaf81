package cldb.frontend.tree;

/** {@code -x} and {@code ~x}. */
public enum UnaryOperator {
  NEGATE,
  COMPLEMENT
}
