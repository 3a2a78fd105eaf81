package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.builtins.vendor.BitFields;
import java.util.Locale;

/** The instructions of AMD's processors that kernels use to pick and add bits. */
final class GcnInstructions {
  private GcnInstructions() {}

  static void expand(AssemblyStep step) {
    step.set(
        switch (step.opcode.toLowerCase(Locale.ROOT)) {
          case "v_mov_b32" -> word(step, 1);
          case "v_add3_u32" -> word(step, 1).plus(word(step, 2)).plus(word(step, 3));
          case "v_bfe_u32" -> AmdRows.field(word(step, 1), word(step, 2), word(step, 3));
          case "v_bfe_i32" -> AmdRows.field(step.get(1, INT), word(step, 2), word(step, 3));
          case "v_bfi_b32" ->
              word(step, 2).xor(word(step, 3)).and(word(step, 1)).xor(word(step, 3));
          case "v_alignbit_b32" -> AmdRows.alignBits(word(step, 1), word(step, 2), word(step, 3));
          case "v_perm_b32" ->
              word(step, 1).invoke(BitFields.class, "permuteByBytes", word(step, 2), word(step, 3));
          default -> throw step.line.unsupported();
        });
    step.finish();
  }

  private static Scalar word(AssemblyStep step, int operand) {
    return step.get(operand, UINT);
  }
}
