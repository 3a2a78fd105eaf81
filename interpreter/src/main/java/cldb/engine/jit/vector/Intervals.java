package cldb.engine.jit.vector;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.jit.runtime.VectorFrame;
import java.util.List;
import java.util.Objects;

/**
 * Works out a new node's bounds and low zeros from those of its operands. Tests are dropped by
 * them.
 */
final class Intervals {
  private Intervals() {}

  static void find(Node node) {
    node.min = node.kind == Kind.I32 ? Integer.MIN_VALUE : Long.MIN_VALUE;
    node.max = node.kind == Kind.I32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
    if (!node.isInteger()) {
      return;
    }
    switch (node.type) {
      case CONSTANT -> {
        bound(node, node.bits, node.bits);
        node.zeros = Long.numberOfTrailingZeros(node.bits);
      }
      case LANE -> {
        bound(node, 0, VectorFrame.LANES - 1);
        node.firstZeros = Long.SIZE;
      }
      case COMPUTE -> compute(node, node.in(0), node.in.getLast());
      case SELECT -> hull(node, node.in.subList(1, 3));
      case FIRST_LANE -> hull(node, node.in);
      case PHI -> {
        if (!node.block.isHead()) {
          hull(node, node.in);
        }
      }
      case MIN ->
          bound(
              node,
              Math.min(node.in(0).min, node.in(1).min),
              Math.min(node.in(0).max, node.in(1).max));
      case MAX ->
          bound(
              node,
              Math.max(node.in(0).min, node.in(1).min),
              Math.max(node.in(0).max, node.in(1).max));
      case UNSIGNED_MIN -> atMostEither(node, node.in(0), node.in(1));
      case ABS -> {
        if (node.in(0).min > node.min) {
          bound(node, 0, Math.max(-node.in(0).min, node.in(0).max));
        }
      }
      case PART -> {
        Cell cell = node.in(0).access().cell();
        if (cell.size() < Integer.BYTES) {
          fit(node, cell.size() * Byte.SIZE, cell == Cell.I8 || cell == Cell.I16);
        }
      }
      default -> {}
    }
    node.firstZeros = Math.max(node.firstZeros, node.zeros);
  }

  /** Adds what is known in another way. */
  static Node bound(Node node, long min, long max) {
    node.min = Math.max(node.min, min);
    node.max = Math.min(node.max, max);
    return node;
  }

  /** Whether a sum, difference or product of the two is an int. */
  static boolean staysInt(String family, Node a, Node b) {
    double[] range = exactRange(family, a, b);
    return range[0] >= Integer.MIN_VALUE && range[1] <= Integer.MAX_VALUE;
  }

  /** Exact where all the numbers are below 2^53, and else at least that large. */
  private static double[] exactRange(String family, Node a, Node b) {
    if (Math.min(a.min, b.min) < -0x1p52 || Math.max(a.max, b.max) > 0x1p52) {
      return new double[] {Long.MIN_VALUE, Long.MAX_VALUE};
    }
    if (family.equals("MUL")) {
      double[] corners = {
        (double) a.min * b.min,
        (double) a.min * b.max,
        (double) a.max * b.min,
        (double) a.max * b.max
      };
      return new double[] {
        Math.min(Math.min(corners[0], corners[1]), Math.min(corners[2], corners[3])),
        Math.max(Math.max(corners[0], corners[1]), Math.max(corners[2], corners[3]))
      };
    }
    return family.equals("ADD")
        ? new double[] {(double) (a.min + b.min), (double) (a.max + b.max)}
        : new double[] {(double) (a.min - b.max), (double) (a.max - b.min)};
  }

  private static void compute(Node node, Node a, Node b) {
    String family = node.family();
    switch (family) {
      case "ADD", "SUB", "MUL" -> {
        double[] range = exactRange(family, a, b);
        if (range[0] >= Math.max((double) node.min, -0x1p52)
            && range[1] <= Math.min((double) node.max, 0x1p52)) {
          bound(node, (long) range[0], (long) range[1]);
        }
        boolean adds = !family.equals("MUL");
        node.zeros = adds ? Math.min(a.zeros, b.zeros) : Math.min(Long.SIZE, a.zeros + b.zeros);
        node.firstZeros =
            adds
                ? Math.min(a.firstZeros, b.firstZeros)
                : Math.min(Long.SIZE, a.firstZeros + b.firstZeros);
      }
      case "AND" -> {
        atMostEither(node, a, b);
        node.zeros = Math.max(a.zeros, b.zeros);
        node.firstZeros = Math.max(a.firstZeros, b.firstZeros);
      }
      case "OR", "XOR" -> {
        if (a.min >= 0 && b.min >= 0) {
          bound(node, 0, -1L >>> Long.numberOfLeadingZeros(a.max | b.max | 1));
        }
      }
      case "SHR", "USHR" -> shiftRight(node, a, b);
      case "DIV", "UDIV" -> {
        if (a.min >= 0 && b.min >= 0) {
          bound(node, 0, a.max / Math.max(1, b.min));
        }
      }
      case "EQ", "NE", "LT", "LE", "ULT", "ULE" -> bound(node, 0, 1);
      default -> convert(node, a);
    }
  }

  private static void shiftRight(Node node, Node a, Node b) {
    int width = node.isLong() ? Long.SIZE : Integer.SIZE;
    int count = b.isConstant() ? (int) b.bits & width - 1 : 0;
    if (a.min >= 0 || node.family().equals("SHR")) {
      bound(
          node,
          Math.min(b.isConstant() ? a.min >> count : 0, a.min >> count),
          Math.max(b.isConstant() ? a.max >> count : 0, a.max >> count));
    } else if (count > 0) {
      bound(node, 0, -1L >>> Long.SIZE - width + count);
    }
  }

  private static void convert(Node node, Node a) {
    switch (Objects.requireNonNull(node.opcode)) {
      case SIGN_EXTEND_8 -> fit(node, Byte.SIZE, true);
      case SIGN_EXTEND_16 -> fit(node, Short.SIZE, true);
      case I32_TO_I64, U32_TO_I64, I64_TO_I32 -> {
        if (node.opcode == Opcode.U32_TO_I64) {
          fit(node, Integer.SIZE, false);
        } else if (a.min >= node.min && a.max <= node.max) {
          bound(node, a.min, a.max);
        }
        node.zeros = a.zeros;
        node.firstZeros = a.firstZeros;
      }
      default -> {}
    }
  }

  private static void fit(Node node, int bits, boolean isSigned) {
    long least = isSigned ? -1L << bits - 1 : 0;
    bound(node, least, least + (1L << bits) - 1);
  }

  private static void atMostEither(Node node, Node a, Node b) {
    if (a.min >= 0) {
      bound(node, 0, a.max);
    }
    if (b.min >= 0) {
      bound(node, 0, b.max);
    }
  }

  private static void hull(Node node, List<Node> choices) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    node.zeros = Long.SIZE;
    for (Node choice : choices) {
      min = Math.min(min, choice.min);
      max = Math.max(max, choice.max);
      node.zeros = Math.min(node.zeros, choice.zeros);
    }
    bound(node, min, max);
  }
}
