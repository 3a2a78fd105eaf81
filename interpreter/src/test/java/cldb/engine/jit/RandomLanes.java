package cldb.engine.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Writes kernels whose work-items part ways, compute with floats, and reach for memory in all
 * patterns. They may race and fault, so only the interpreter can say what they give.
 */
final class RandomLanes {
  static final int ELEMENTS = 4096;

  private static final String START =
      """
      typedef struct { int words[35]; } Long;
      float plainf(float x) { return isnan(x) ? 7.0f : x; }
      double plaind(double x) { return isnan(x) ? 7.0 : x; }
      kernel void k(global int *out, global int *in, global int *a, global int *b) {
        local int tile[160];
        int id = get_global_linear_id(), lid = get_local_linear_id(), n = in[5], own[6] = {id, 3};
        struct { global int *to, *from; int *own; } held = {a + 2, in, own};
        char bytes[7] = {1, id};
        long wide[3] = {id};
        int i0 = id, i1 = in[id] * 0x9e3779b9, i2 = n, i3 = get_global_id(0);
        long l0 = i1 * 0x123456789L, l1 = get_global_id(0);
        float f0 = id - 20.5f, f1 = as_float(i1), f2 = n;
        double d0 = f0 / 3, d1 = as_double(l0);
      """;
  private static final String END =
      """
        out[id] = i0 ^ i1 * 3 ^ i2 * 5 ^ i3 * 7 ^ own[1] ^ own[id % 6] * 9 ^ bytes[id % 7] ^ tile[lid] * 11;
        vstore4((long4)(l0, l1 ^ wide[id % 3], as_long(plaind(d0)), as_long(plaind(d1))), 32 + id, (global long *)out);
        vstore3((float3)(plainf(f0), plainf(f1), plainf(f2)), 700 + id, (global float *)out);
      }
      """;

  private final Random random;
  private final boolean hasBarriers;
  private final List<String> counters = new ArrayList<>(List.of("n"));

  private RandomLanes(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    hasBarriers = random.nextInt(3) == 0;
  }

  static String source(long seed) {
    RandomLanes kernel = new RandomLanes(seed);
    StringBuilder text = new StringBuilder(START);
    for (int count = 2 + kernel.random.nextInt(6); count > 0; count--) {
      text.append(kernel.statement(3, false)).append('\n');
      if (kernel.hasBarriers) {
        text.append(
            kernel.pick(
                "barrier(3);\n",
                "",
                "for (int t = 0; t < n - 3; t++) { barrier(3); "
                    + kernel.statement(1, false)
                    + " }\n"));
      }
    }
    return text.append(kernel.hasBarriers ? "barrier(3);\n" : "").append(END).toString();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /**
   * Fills each of the letters I, L, F and D after a dollar sign with an expression of that type.
   */
  private String fill(int depth, String... forms) {
    return Pattern.compile("\\$(.)")
        .matcher(pick(forms))
        .replaceAll(
            hole ->
                "("
                    + switch (hole.group(1)) {
                      case "I" -> integer(depth - 1);
                      case "L" -> wide(depth - 1);
                      case "F" -> floating(depth - 1, false);
                      case "D" -> floating(depth - 1, true);
                      case "C" -> condition(depth - 1);
                      default -> index(depth - 1);
                    }
                    + ")");
  }

  private String counter() {
    return counters.get(random.nextInt(counters.size()));
  }

  private String index(int depth) {
    return fill(
        depth,
        "id",
        "id",
        "id",
        "lid",
        "id + 1",
        "id - 1",
        "2 * id",
        "100 - id",
        "id ^ 1",
        "id / 8",
        "id / n",
        "id % 12",
        "n",
        "3",
        "min(id, 41)",
        "clamp(id - 2, 0, 50)",
        "get_global_id(0) + 8",
        "(uint)id - 3",
        "$I & 63",
        "id + 64 * " + counter(),
        "id * 7 + " + counter(),
        counter());
  }

  private String condition(int depth) {
    String relation = pick(" < ", " <= ", " == ", " != ", " > ", " >= ");
    return depth > 0 && random.nextInt(4) == 0
        ? fill(depth, "$C && $C", "$C || $C", "!$C", "$C ? $C : $C")
        : fill(
            depth,
            "$I" + relation + "$I",
            "(uint)$I" + relation + "$I",
            "$L" + relation + "$L",
            "(ulong)$L" + relation + "$L",
            "$F" + relation + "$F",
            "$D" + relation + "$D",
            "$I & 4",
            "id" + relation + "21",
            "lid % 3",
            counter() + relation + "2");
  }

  private String integer(int depth) {
    if (depth <= 0) {
      return pick(
          "i0",
          "i1",
          "i2",
          "i3",
          "id",
          "lid",
          counter(),
          "1",
          "-7",
          "0x7fffffff",
          "64",
          "id + 0x7fffffe3");
    }
    return fill(
        depth,
        "$I " + pick("+", "-", "*", "&", "|", "^", "<<", ">>") + " $I",
        "$I " + pick("+", "-", "*") + " $I",
        "(int)((uint)$I " + pick(">> $I)", "/ ($I | 1))", "% 10)"),
        "$I " + pick("/", "%") + pick(" 8", " 7", " ($I | 1)"),
        pick("(char)", "(uchar)", "(short)", "(ushort)", "-", "~") + "$I",
        "(int)$" + pick("L", "F", "D"),
        "$C ? $I : $I",
        "$C",
        pick("min", "max", "rotate", "add_sat", "mul_hi") + "((int)$I, (int)$I)",
        "(int)" + pick("min", "max") + "((uint)$I, (uint)$I)",
        "(int)" + pick("abs", "clz", "popcount") + "((int)$I)",
        "as_int(plainf($F))",
        pick("in", "in", "a", "b", "tile") + "[$X]",
        "((global " + pick("char", "uchar", "short", "ushort") + " *)in)[$X]",
        "vload"
            + pick("2", "3", "4", "8")
            + "($X, (global "
            + pick("int", "uchar", "short")
            + " *)in)."
            + pick("s0", "s1"),
        "vload3($X, (global char *)in).z",
        "own[(uint)$I % 6]",
        "held.from[$X]",
        "held.own[1]",
        "own[2]",
        "bytes[(uint)$I % 7]",
        "*(in + $X + $X)");
  }

  private String wide(int depth) {
    if (depth <= 0) {
      return pick("l0", "l1", "(long)id", "(long)n", "0x123456789abcL", "-1L");
    }
    return fill(
        depth,
        "$L " + pick("+", "-", "*", "&", "|", "^") + " $L",
        "$L " + pick("<<", ">>") + pick(" $I", " 37"),
        "(long)((ulong)$L " + pick(">> $I)", "/ ($L | 1))"),
        "$L " + pick("/", "%") + " ($L | 1)",
        "(long)$I",
        "(long)(uint)$I",
        "(long)$I * $I",
        "(long)clamp($D, -1e12, 1e12)",
        "$C ? $L : $L",
        pick("min", "max") + "($L, $L)",
        "as_long(plaind($D))",
        "((global long *)in)[$X]",
        "vload2($X, (global long *)in).y",
        "wide[(uint)$I % 3]");
  }

  private String floating(int depth, boolean isDouble) {
    String type = isDouble ? "double" : "float";
    String same = isDouble ? "$D" : "$F";
    if (depth <= 0) {
      return isDouble
          ? pick("d0", "d1", "0.1", "-0.0", "2.0")
          : pick("f0", "f1", "f2", "0.0f", "-0.0f", "4.0f", "3e9f");
    }
    return fill(
        depth,
        same + pick(" + ", " - ", " * ", " / ") + same,
        same + pick(" + ", " * ") + same,
        "-" + same,
        "(" + type + ")" + pick("$I", "(uint)$I", "($L >> 12)", "$F", "$D"),
        "$C ? " + same + " : " + same,
        pick("fabs", "sqrt", "floor", "ceil", "rint", "trunc", "round") + "(" + same + ")",
        pick("fmin", "fmax") + "(" + same + ", " + same + ")",
        "fma(%s, %s, %s)".formatted(same, same, same),
        "("
            + type
            + ")"
            + pick(
                "exp($F)",
                "tanh($F)",
                "erf($F)",
                "atan2($F, $F)",
                "acos($F)",
                "fmod(f0, 0.3f)",
                "log(fabs(f0) + 1)",
                "sin(f0 * $C)",
                "pow(f2, f0)",
                "vload_half($X, (global half *)in)"),
        "(" + type + ")vload4($X, (global float *)in).w");
  }

  private String statement(int depth, boolean inLoop) {
    return switch (random.nextInt(depth > 0 ? 12 : 7)) {
      case 0, 1 ->
          fill(
              4,
              "i0 += $I;",
              "i1 ^= $I;",
              "i2 = $I;",
              "i3 = $I;",
              "l0 += $L;",
              "l1 = $L;",
              "{ int t = i0; i0 = i2; i2 = t; }");
      case 2 -> fill(4, "f0 += $F;", "f1 = $F;", "f2 = $F;", "d0 += $D;", "d1 = $D;");
      case 3 ->
          fill(
              3,
              "own[(uint)$I % 6] = $I;",
              "own[2] += $I;",
              "held.to[$X] = $I;",
              "held.own[(uint)$I % 6] ^= $I;",
              "held.to += $I & 1;",
              "held.from = $C ? in : b;",
              "bytes[(uint)$I % 7] = $I;",
              "wide[(uint)$I % 3] = $L;",
              "own[" + counter() + "] = $I;");
      case 4, 5 -> store(pick("a", "b"));
      case 6 ->
          inLoop
              ? fill(2, "if ($C) break;", "if ($C) continue;")
              : fill(
                  2,
                  "if (id == 13 && $C) return;",
                  "if (id == 42) printf(\"%d\", a[43]);",
                  "if (id > 70) return;");
      case 7, 8 ->
          fill(3, "if ($C) ")
              + block(depth, inLoop)
              + (random.nextBoolean() ? " else " + block(depth, inLoop) : "");
      case 9 ->
          fill(2, "switch ($I & 3) { case 0: ")
              + block(depth, inLoop)
              + " case 1: "
              + block(depth - 1, inLoop)
              + " break; case 3: i0++; }";
      default -> loop(depth);
    };
  }

  private String store(String buffer) {
    String type = pick("uchar", "short", "int", "long");
    String width = pick("2", "3", "4", "8");
    return fill(
        3,
        buffer + "[$X] = $I;",
        buffer + "[id] += $I;",
        "((global Long *)" + buffer + ")[$X] = ((global Long *)" + pick("in", "a") + ")[$X];",
        "tile[$X] += $I;",
        "((global %s *)%s)[$X] = $L;".formatted(type, buffer),
        "vstore_half(plainf($F), $X, (global half *)" + buffer + ");",
        "vstore%s((%s%s)((%s)$I) + (%s%s)((%s)1, (%s)$L%s), $X, (global %s *)%s);"
            .formatted(
                width,
                type,
                width,
                type,
                type,
                width,
                type,
                type,
                (", (" + type + ")id").repeat(Integer.parseInt(width) - 2),
                type,
                buffer),
        pick("", "i1 += ")
            + pick("atomic_add", "atomic_sub", "atomic_xor")
            + "(&"
            + pick(buffer, "tile")
            + "[$X], $I);",
        "l0 += atom_add((global long *)" + buffer + " + $X, $L);");
  }

  private String loop(int depth) {
    String counter = "c" + counters.size();
    String head =
        fill(
            2,
            "for (int %1$s = 0, e%1$s = ".formatted(counter)
                + pick("3", "3", "n", "id & 3", "$I & 3")
                + "; %1$s < e%1$s; %1$s++) ".formatted(counter));
    counters.add(counter);
    String body = block(depth, true);
    counters.removeLast();
    return head + body;
  }

  private String block(int depth, boolean inLoop) {
    StringBuilder text = new StringBuilder("{\n");
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      text.append(statement(depth - 1, inLoop).indent(2));
    }
    return text.append('}').toString();
  }
}
