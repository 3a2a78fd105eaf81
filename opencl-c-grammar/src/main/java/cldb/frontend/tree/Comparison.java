package cldb.frontend.tree;

/** The relational operators. Only {@link #NOT_EQUAL} holds for a NaN. */
public enum Comparison {
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL
}
