package cldb.engine.jit.vector;

import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value or an effect, in all lanes of a batch. */
public final class Node {
  /** The stride of a value whose lanes follow no rule. */
  static final long VARYING = Long.MIN_VALUE;

  public final NodeType type;
  public final Kind kind;
  public final long bits;
  public final List<Node> in;
  public final @Nullable Opcode opcode;
  @Nullable MemoryAccess access;
  VectorBlock block;

  /** Whether anything needs its value. */
  public boolean isUsed;

  /** Counts the nodes of a graph. */
  public int number;

  /**
   * Bounds of an integer, signed. They also hold in the lanes that do not run, unless it varies.
   */
  public long min;

  public long max;

  /** How many low bits are zero: in all lanes, and in the first. */
  public int zeros;

  int firstZeros;

  /** What each lane adds to the one before it, modulo the width. Floats have 0 or none. */
  public long stride;

  /** What the stride of a varying value is in most batches, as that of a clamped id is 1. */
  public long likelyStride = VARYING;

  /** For a value that was parked at a meeting, a guess at its stride. */
  long strideBeforeParking = VARYING;

  Node(
      NodeType type,
      Kind kind,
      @Nullable Opcode opcode,
      long bits,
      List<Node> in,
      VectorBlock block) {
    this.type = type;
    this.kind = kind;
    this.opcode = opcode;
    this.bits = bits;
    this.in = in;
    this.block = block;
  }

  public Node in(int index) {
    return in.get(index);
  }

  public MemoryAccess access() {
    return Objects.requireNonNull(access);
  }

  public boolean isConstant() {
    return type == NodeType.CONSTANT;
  }

  boolean isConstant(long value) {
    return isConstant() && bits == value;
  }

  public boolean isInteger() {
    return kind == Kind.I32 || kind == Kind.I64;
  }

  /** Whether each lane takes 64 bits. */
  public boolean isLong() {
    return kind == Kind.I64 || kind == Kind.F64;
  }

  public boolean isTruth() {
    return kind == Kind.I32 && min >= 0 && max <= 1;
  }

  public boolean isUniform() {
    return stride == 0;
  }

  public boolean varies() {
    return stride == VARYING;
  }

  /** Whether it is an int that has been made a long. */
  public boolean isWidened() {
    return opcode == Opcode.I32_TO_I64 || opcode == Opcode.U32_TO_I64;
  }

  /** The opcode's name without its kind, as in "ADD". */
  public String family() {
    return opcode == null ? "" : opcode.family();
  }

  /** Whether it applies an opcode of this family to something and a constant. */
  boolean hasConstant(String family) {
    return family().equals(family) && isInteger() && in(1).isConstant();
  }
}
