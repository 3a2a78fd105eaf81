package cldb.platform.random;

import static cldb.platform.random.IntegerType.INT;
import static cldb.platform.random.IntegerType.UINT;

import cldb.platform.random.VisibleNames.Helper;
import cldb.platform.random.VisibleNames.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes statements that always end and touch only private memory. */
final class RandomStatements {
  private static final int EXPRESSION_DEPTH = 3;

  private final Dice dice;
  private final List<Slot> fields;
  private int names;

  RandomStatements(Dice dice, List<Slot> fields) {
    this.dice = dice;
    this.fields = fields;
  }

  /** Statements whose declarations are added to the scope. */
  String sequence(VisibleNames scope, int count, int depth, boolean inLoop) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append(statement(scope, depth, inLoop)).append('\n');
    }
    return text.toString();
  }

  private String statement(VisibleNames scope, int depth, boolean inLoop) {
    RandomExpressions values = new RandomExpressions(dice, scope);
    return switch (dice.below(depth > 0 ? 15 : 10)) {
      case 0, 1 -> declaration(scope, values);
      case 2 -> pointer(scope, values);
      case 3 -> struct(scope);
      case 4 -> call(scope, values);
      case 5 ->
          inLoop
              ? "if %s %s;".formatted(values.condition(INT, 1), dice.pick("break", "continue"))
              : assignment(scope, values);
      case 10, 11 ->
          "if %s %s else %s"
              .formatted(
                  values.condition(INT, 2),
                  block(scope, depth, inLoop),
                  block(scope, depth, inLoop));
      case 12 -> loop(scope, values, depth);
      case 13 -> choice(scope, values, depth, inLoop);
      case 14 ->
          "if %2$s goto %1$s;\n%3$s\n%1$s:;"
              .formatted(name(), values.condition(INT, 1), block(scope, depth, inLoop));
      default -> assignment(scope, values);
    };
  }

  private String block(VisibleNames scope, int depth, boolean inLoop) {
    return "{\n" + sequence(scope.nested(), 1 + dice.below(3), depth - 1, inLoop).indent(2) + "}";
  }

  private String declaration(VisibleNames scope, RandomExpressions values) {
    Slot slot = new Slot(name(), dice.type(), dice.oneIn(4) ? 2 + dice.below(4) : 0);
    String text =
        slot.length() == 0
            ? "%s %s = %s;".formatted(slot.type(), slot.text(), values.of(slot.type(), 2))
            : "%s %s[%d] = {[%d] = %s};"
                .formatted(
                    slot.type(),
                    slot.text(),
                    slot.length(),
                    dice.below(slot.length()),
                    values.of(slot.type(), 1));
    scope.slots().add(slot);
    return text;
  }

  private String pointer(VisibleNames scope, RandomExpressions values) {
    Slot target = dice.pick(scope.slots());
    String name = name();
    String text = "%s *%s = &%s;".formatted(target.type(), name, values.element(target));
    scope.slots().add(new Slot("(*" + name + ")", target.type(), 0));
    return text;
  }

  private String struct(VisibleNames scope) {
    String source = dice.pick(scope.structs());
    if (dice.oneIn(2)) {
      return "%s = %s;".formatted(dice.pick(scope.structs()), source);
    }
    String name = name();
    scope.addStruct(name, fields);
    return "State %s = %s;".formatted(name, source);
  }

  private String call(VisibleNames scope, RandomExpressions values) {
    List<Helper> impure = scope.helpers().stream().filter(helper -> !helper.pure()).toList();
    if (impure.isEmpty()) {
      return assignment(scope, values);
    }
    Helper helper = dice.pick(impure);
    String name = name();
    String struct = dice.pick(scope.structs());
    String argument = values.of(helper.parameter(), 1);
    scope.slots().add(new Slot(name, helper.result(), 0));
    return "%s %s = %s(&%s, %s);".formatted(helper.result(), name, helper.name(), struct, argument);
  }

  private String assignment(VisibleNames scope, RandomExpressions values) {
    Slot slot = dice.pick(scope.slots());
    IntegerType type = slot.type();
    String target = values.element(slot);
    if (type.isVector() && dice.oneIn(2)) {
      int count = 1 + dice.below(Math.min(type.components(), 4));
      target += ".s" + distinctComponents(type.components(), count);
      type = type.withComponents(count);
    }
    boolean wraps = !type.signed() && (type.isVector() || type.bits() != 16);
    if (wraps && dice.oneIn(6)) {
      return target + dice.pick("++;", "--;");
    }
    if (dice.oneIn(10)) {
      return target + dice.pick(" /= ", " %= ") + values.divisor(type, 1) + ";";
    }
    String operator = wraps ? dice.pick("=", "+=", "-=", "*=", "^=") : dice.pick("=", "^=", "^=");
    return "%s %s %s;".formatted(target, operator, values.of(type, EXPRESSION_DEPTH));
  }

  private String distinctComponents(int available, int count) {
    List<Integer> left = new ArrayList<>(IntStream.range(0, available).boxed().toList());
    return IntStream.range(0, count)
        .mapToObj(_ -> left.remove(dice.below(left.size())).toString())
        .collect(Collectors.joining());
  }

  private String loop(VisibleNames scope, RandomExpressions values, int depth) {
    String form =
        dice.pick(
            "for (uint %1$s = %2$s %% 4u; %1$s > 0; %1$s--) %3$s",
            "{ uint %1$s = %2$s %% 4u; while (%1$s--) %3$s }",
            "{ uint %1$s = %2$s %% 4u; do %3$s while (++%1$s < 4); }");
    return form.formatted(name(), values.of(UINT, 1), block(scope, depth, true));
  }

  private String choice(VisibleNames scope, RandomExpressions values, int depth, boolean inLoop) {
    StringBuilder text = new StringBuilder("switch (%s %% 3) {\n".formatted(values.of(INT, 1)));
    for (String label : List.of("case 0", "case -1", "default", "case 2")) {
      text.append(label).append(": ").append(block(scope, Math.min(depth, 1), inLoop));
      text.append(dice.oneIn(3) ? "\n" : " break;\n");
    }
    return text.append('}').toString();
  }

  private String name() {
    return "v" + names++;
  }
}
