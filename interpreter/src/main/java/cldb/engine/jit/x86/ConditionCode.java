package cldb.engine.jit.x86;

/** How two integers compare, in the order of the processor's condition codes. */
enum ConditionCode {
  OVERFLOW,
  NO_OVERFLOW,
  BELOW,
  NOT_BELOW,
  EQUAL,
  NOT_EQUAL,
  NOT_ABOVE,
  ABOVE,
  SIGN,
  NO_SIGN,
  PARITY,
  NO_PARITY,
  LESS,
  NOT_LESS,
  NOT_GREATER,
  GREATER;

  ConditionCode negated() {
    return values()[ordinal() ^ 1];
  }
}
