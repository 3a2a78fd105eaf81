package cldb.engine.jit.vector;

/** What a {@link Node} does with its operands. */
public enum NodeType {
  /** Its bits. */
  CONSTANT,
  /** The value at the offset in the frame that its bits give. */
  INPUT,
  /** Each lane's own number. */
  LANE,
  /** One operand for each predecessor of its block. */
  PHI,
  /** Its opcode. No remainders, and no conversions between longs and floats. */
  COMPUTE,
  /** The second operand unless the first, which is 0 or 1, is 0; else the third. */
  SELECT,
  /** What its operand is in the first lane. */
  FIRST_LANE,
  /** Of ints, or of floats as {@code fmin} has it. */
  MIN,
  MAX,
  /** Of ints. */
  UNSIGNED_MIN,
  UNSIGNED_MAX,
  /** Of ints or floats. */
  ABS,
  SQRT,
  FMA,
  /** To a whole number. Its bits are 0 for the nearest, 1 for down, 2 for up, 3 for toward zero. */
  ROUND,
  /** Replaces every NaN by Java's own. */
  CANONICAL,
  /** The 16 bits of the nearest half, sign-extended. */
  TO_HALF,
  FROM_HALF,

  /** Operands: those that {@link MemoryAccess} names. */
  LOAD,
  /** The cell that lies as many bytes into a load as its bits say. */
  PART,
  /** Operands: those of a load, and a value for each cell. */
  STORE,
  /** Adds to a cell, and gives what it held. Operands: those of a load, and the value. */
  ATOMIC,
  /** Fills the frame with its third operand, from the first up to the second. All are constants. */
  FILL,
  /** Gives the batch up if its operand, which is 0 or 1, is 1 in any lane that runs. */
  GIVE_UP_IF,
  /**
   * Gives the batch up unless the first operand is below the second, unsigned. Where that or the
   * third varies, the fourth is the limit. The fifth is that limit as an int, or the greatest int.
   */
  REQUIRE_BELOW,
  /** Puts the first lane of its operand at the offset in the frame that its bits give. */
  KEEP,
  /** Ends a batch whose lanes all go on to the region that its operand names. */
  END_BATCH;

  /** Whether it runs where it stands, even if nothing needs its value. */
  boolean isEffect() {
    return compareTo(LOAD) >= 0;
  }
}
