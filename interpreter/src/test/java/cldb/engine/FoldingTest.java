package cldb.engine;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.memory.NdRange;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The front end folds constants with code of its own, which must give the engine's bits. */
class FoldingTest {
  private static final int CASES = 600;
  private static final List<String> INTEGERS =
      List.of("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong");
  private static final List<String> FLOATS = List.of("half", "float", "double");
  private static final List<String> NUMBERS =
      List.of(
          "1",
          "-1",
          "3",
          "127",
          "-129",
          "65",
          "2049",
          "16777217",
          "0x7fffffff",
          "0x8000008000000001");
  private static final List<String> FRACTIONS =
      List.of("0.1", "-2.5", "1e-7", "100.7", "-0.0", "1e-40");
  private static final List<String> OPERATORS = List.of("+", "-", "*", "/", "<", "==", ">=", "&&");
  private static final List<String> ON_INTEGERS = List.of("%", "<<", ">>", "&", "|", "^");

  private final Random random = new Random(1);

  private record Operand(String type, String value) {}

  @Test
  void aConstantHasTheValueThatTheEngineWorksOut() {
    List<String> cases = Stream.generate(this::comparison).limit(CASES).toList();
    StringBuilder source = new StringBuilder("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    source.append("kernel void k(global int *same) {\n");
    for (int i = 0; i < CASES; i++) {
      source.append("{ %s same[%d] = SAME ? -1 : -2; }\n".formatted(cases.get(i), i));
    }
    String same =
        "(folded == run && signbit((double) folded) == signbit((double) run)) || (folded != folded && run != run)";
    NdRange one = new NdRange(new long[1], new long[] {1}, new long[] {1});
    Fixture kernel = new Fixture("#define SAME (" + same + ")\n" + source + "}", one, CASES);
    kernel.runWithoutSpotCheck(Settings.Tier.INTERPRETER);
    int[] results = kernel.ints(0);
    for (int i = 0; i < CASES; i++) {
      assertThat(results[i]).as(cases.get(i)).isEqualTo(-1);
    }
  }

  private String comparison() {
    Operand a = operand();
    Operand b = operand();
    boolean areIntegers = INTEGERS.contains(a.type) && INTEGERS.contains(b.type);
    String operator = pick(areIntegers && random.nextBoolean() ? ON_INTEGERS : OPERATORS);
    String result = pick(areIntegers && random.nextBoolean() ? INTEGERS : FLOATS);
    return "volatile %s a = %s; volatile %s b = %s; %s run = a %s b, folded = (%s) %s %s (%s) %s;"
        .formatted(
            a.type, a.value, b.type, b.value, result, operator, a.type, a.value, operator, b.type,
            b.value);
  }

  private Operand operand() {
    return random.nextInt(3) > 0
        ? new Operand(pick(INTEGERS), pick(NUMBERS))
        : new Operand(pick(FLOATS), pick(random.nextBoolean() ? NUMBERS : FRACTIONS));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
