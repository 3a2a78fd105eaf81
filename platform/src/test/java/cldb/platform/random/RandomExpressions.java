package cldb.platform.random;

import static cldb.platform.random.IntegerType.INT;
import static cldb.platform.random.IntegerType.UINT;

import cldb.platform.random.VisibleNames.Helper;
import cldb.platform.random.VisibleNames.Slot;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes expressions that have no side effect and are defined for every value of their inputs. */
record RandomExpressions(Dice dice, VisibleNames scope) {
  String of(IntegerType type, int depth) {
    if (depth <= 0) {
      return dice.oneIn(5) ? type.literal(dice.number()) : read(type);
    }
    int below = depth - 1 - dice.below(2);
    String left = of(type, below);
    return type.convert(
        switch (dice.below(12)) {
          case 0, 1 -> wrapping(type, left, dice.pick("+", "-", "*", "<<"), below);
          case 2, 3 -> left + dice.pick(" & ", " | ", " ^ ", " ^ ", " >> ") + of(type, below);
          case 4 -> left + dice.pick(" / ", " % ") + divisor(type, below);
          case 5 -> dice.pick("~", "!", "+") + left;
          case 6 -> condition(type, below);
          case 7 -> "%s ? %s : %s".formatted(condition(type, below), left, of(type, below));
          case 8 -> builtin(type, left, below);
          case 9 -> of(dice.scalarType().withComponents(type.components()), below);
          case 10 -> type.isVector() ? literal(type, below) : throughFloat(left);
          default -> type.isVector() ? left : call(left, below);
        });
  }

  /** A comparison or logical expression that can choose between two values of the type. */
  String condition(IntegerType type, int depth) {
    if (depth > 0 && dice.oneIn(3)) {
      return "(%s %s %s)"
          .formatted(condition(type, depth - 1), dice.pick("&&", "||"), condition(type, depth - 1));
    }
    String comparison = dice.pick("<", "<=", ">", ">=", "==", "!=");
    return "(%s %s %s)".formatted(operand(type, depth), comparison, operand(type, depth));
  }

  /** An lvalue: the slot itself, or one of its elements. */
  String element(Slot slot) {
    if (slot.length() == 0) {
      return slot.text();
    }
    return dice.oneIn(3)
        ? "%s[%d]".formatted(slot.text(), dice.below(slot.length()))
        : "%s[%s %% %du]".formatted(slot.text(), of(UINT, 0), slot.length());
  }

  /** Never 0, and never -1, by which the smallest number cannot be divided. */
  String divisor(IntegerType type, int depth) {
    String nonZero =
        "((%s & %s) | %s)".formatted(of(type, depth), type.literal(-2), type.literal(2));
    return dice.oneIn(3) ? type.literal(1L << dice.below(7)) : nonZero;
  }

  private String operand(IntegerType type, int depth) {
    return of(type.isVector() ? type : dice.scalarType(), depth);
  }

  private String read(IntegerType type) {
    Slot slot = dice.pick(scope.slots());
    String value = element(slot);
    if (!slot.type().isVector()) {
      return "((%s)((%s)%s))".formatted(type, type.withComponents(1), value);
    }
    String components =
        IntStream.range(0, type.components())
            .mapToObj(_ -> String.valueOf(dice.below(slot.type().components())))
            .collect(Collectors.joining());
    return type.convert(value + ".s" + components);
  }

  private String wrapping(IntegerType type, String left, String operator, int depth) {
    IntegerType unsigned = type.wrapping();
    return "%s %s %s".formatted(unsigned.convert(left), operator, of(unsigned, depth));
  }

  private String builtin(IntegerType type, String first, int depth) {
    if (dice.oneIn(3)) {
      return "%s(%s)".formatted(dice.pick("popcount", "clz"), first);
    }
    String name = dice.pick("min", "max", "add_sat", "sub_sat", "hadd", "mul_hi", "rotate");
    return "%s(%s, %s)".formatted(name, first, of(type, depth));
  }

  private String literal(IntegerType type, int depth) {
    int head =
        dice.pick(
            List.of(1, type.components() / 2, type.components() == 8 ? 4 : type.components() - 1));
    String tail =
        IntStream.range(head, type.components())
            .mapToObj(_ -> of(type.withComponents(1), 0))
            .collect(Collectors.joining(", "));
    return "(%s)(%s, %s)".formatted(type, of(type.withComponents(head), depth), tail);
  }

  /** Every step is exact in float, so contraction cannot change the result. */
  private String throughFloat(String value) {
    return "(int)((short)%s * 0.25f - (uchar)%s)".formatted(value, of(INT, 0));
  }

  private String call(String otherwise, int depth) {
    List<Helper> pure = scope.helpers().stream().filter(Helper::pure).toList();
    if (pure.isEmpty()) {
      return otherwise;
    }
    Helper helper = dice.pick(pure);
    return "%s(%s, %s)%s"
        .formatted(
            helper.name(),
            dice.pick(scope.structs()),
            of(helper.parameter(), depth),
            helper.result().isVector() ? ".y" : "");
  }
}
