package cldb.platform.random;

import static cldb.platform.random.IntegerType.ULONG;

import cldb.platform.random.VisibleNames.Helper;
import cldb.platform.random.VisibleNames.Slot;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a kernel whose result every conforming implementation agrees on. Each work-item computes
 * on private data, swaps values with its group across barriers, and stores a hash of all it holds.
 */
final class RandomKernel {
  static final String NAME = "generated";
  static final int GLOBAL_SIZE = 16;
  static final int LOCAL_SIZE = 8;

  private final Dice dice;
  private final List<Slot> fields = new ArrayList<>();
  private final List<Helper> helpers = new ArrayList<>();
  private final RandomStatements statements;
  private final StringBuilder text = new StringBuilder();

  private RandomKernel(long seed) {
    dice = new Dice(seed);
    statements = new RandomStatements(dice, fields);
  }

  /** The source of {@code kernel void generated(global ulong *out)}. */
  static String source(long seed) {
    RandomKernel kernel = new RandomKernel(seed);
    kernel.writeStruct();
    for (int count = 1 + kernel.dice.below(3); count > 0; count--) {
      kernel.writeHelper();
    }
    kernel.writeKernel();
    return kernel.text.toString();
  }

  private void writeStruct() {
    text.append("typedef struct {\n");
    boolean withArrays = dice.oneIn(2);
    for (int count = 2 + dice.below(4); count > 0; count--) {
      int length = withArrays && dice.oneIn(2) ? 2 + dice.below(3) : 0;
      Slot field = new Slot("f" + fields.size(), dice.type(), length);
      fields.add(field);
      line("%s %s%s;", field.type(), field.text(), length > 0 ? "[" + length + "]" : "");
    }
    text.append("} State;\n\n");
  }

  private void writeHelper() {
    Helper helper = new Helper("helper" + helpers.size(), dice.type(), dice.type(), dice.oneIn(2));
    VisibleNames scope =
        scopeWith(new Slot("n", helper.parameter(), 0), helper.pure() ? "s" : "(*s)");
    text.append(
        "%s %s(State %ss, %s n) {\n"
            .formatted(
                helper.result(), helper.name(), helper.pure() ? "" : "*", helper.parameter()));
    text.append(statements.sequence(scope, 3, 1, false).indent(2));
    line("return %s;", new RandomExpressions(dice, scope).of(helper.result(), 3));
    text.append("}\n\n");
    helpers.add(helper);
  }

  private void writeKernel() {
    text.append("kernel void %s(global ulong *out) {\n".formatted(NAME));
    line("local ulong shared[%d];", LOCAL_SIZE);
    line("ulong hash = (get_global_id(0) + 1) * 0x%xul;", dice.number() * 0x9e3779b97f4a7c15L | 1);
    line("State state = {0};");
    for (Slot field : fields) {
      String target = field.text() + (field.length() > 0 ? "[1]" : "");
      line("state.%s = (%s)(hash >> %d);", target, field.type().withComponents(1), dice.below(40));
    }
    VisibleNames scope = scopeWith(new Slot("hash", ULONG, 0), "state");
    text.append(statements.sequence(scope, 6, 2, false).indent(2));
    line("for (int round = 0; round < %d; round++) {", 1 + dice.below(3));
    line("  shared[get_local_id(0)] = %s;", new RandomExpressions(dice, scope).of(ULONG, 2));
    line("  barrier(CLK_LOCAL_MEM_FENCE);");
    line("  hash = hash * 31 + shared[(get_local_id(0) + round + 1) %% %d];", LOCAL_SIZE);
    text.append(statements.sequence(scope.nested(), 2, 1, false).indent(4));
    line("  barrier(CLK_LOCAL_MEM_FENCE);");
    line("}");
    text.append(statements.sequence(scope, 4, 2, false).indent(2));
    line("ulong digest = get_global_id(0);");
    scope.slots().forEach(this::digest);
    line("out[get_global_id(0)] = digest;");
    text.append("}\n");
  }

  private void digest(Slot slot) {
    for (int index = 0; index < Math.max(slot.length(), 1); index++) {
      String element = slot.text() + (slot.length() > 0 ? "[" + index + "]" : "");
      for (int component = 0; component < slot.type().components(); component++) {
        line(
            "digest = digest * 1000003 + %s%s;",
            element, slot.type().isVector() ? ".s" + component : "");
      }
    }
  }

  private VisibleNames scopeWith(Slot number, String struct) {
    VisibleNames scope =
        new VisibleNames(new ArrayList<>(List.of(number)), new ArrayList<>(), List.copyOf(helpers));
    scope.addStruct(struct, fields);
    return scope;
  }

  private void line(String format, Object... arguments) {
    text.append("  ").append(format.formatted(arguments)).append('\n');
  }
}
