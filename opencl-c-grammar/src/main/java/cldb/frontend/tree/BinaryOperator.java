package cldb.frontend.tree;

/** Arithmetic and bitwise operators. The operands' type tells signed from unsigned. */
public enum BinaryOperator {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  AND,
  OR,
  XOR
}
