package cldb.engine.builtins;

import static cldb.engine.builtins.RowLookup.BINARY;
import static cldb.engine.builtins.RowLookup.TERNARY;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.UCHAR;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.builtins.math.Rounding;
import cldb.engine.builtins.vendor.BitFields;
import cldb.engine.builtins.vendor.MediaOperations;
import java.util.List;

/** {@code cl_amd_media_ops} and {@code cl_amd_media_ops2}. */
final class AmdRows {
  private static final Gentypes WORDS = Gentypes.of(UINT);

  private AmdRows() {}

  static void declare(RowLookup table) {
    if (table.section("amd_")) {
      declareBits(table);
      declareDistances(table);
      declareChoices(table);
    }
  }

  private static void declareBits(RowLookup table) {
    if (table.row("amd_bitalign")) {
      table.addLanewise(WORDS, TERNARY, in -> alignBits(in.x(), in.y(), in.z()));
    }
    if (table.row("amd_bytealign")) {
      table.addLanewise(WORDS, TERNARY, in -> alignBits(in.x(), in.y(), in.z().shiftedLeft(3)));
    }
    if (table.row("amd_bfe")) {
      table.addLanewise(
          Gentypes.of(INT, UINT),
          "gentype(gentype, ugentype, ugentype)",
          in -> field(in.x(), in.y(), in.z()));
    }
    if (table.row("amd_bfm")) {
      table.addLanewise(WORDS, BINARY, in -> ones(in.x()).shiftedLeft(in.y()));
    }
    if (table.row("amd_pack")) {
      table.addLanewise("uint(float4)", in -> pack(in.call().lanes(0)));
    }
    if (table.prefixedRow("amd_unpack", "0", "1", "2", "3")) {
      int shift = Integer.parseInt(table.nameAfter("amd_unpack")) * Byte.SIZE;
      table.addLanewise(
          WORDS, "floatn(gentype)", in -> in.x().shiftedRight(shift).to(UCHAR).to(FLOAT));
    }
  }

  private static void declareDistances(RowLookup table) {
    if (table.row("amd_lerp")) {
      table.addLanewise(
          WORDS, TERNARY, in -> in.x().invoke(MediaOperations.class, "lerp", in.y(), in.z()));
    }
    if (table.row("amd_sad", "amd_sadw", "amd_sadd")) {
      int bits = Byte.SIZE << List.of("", "w", "d").indexOf(table.nameAfter("amd_sad"));
      table.addLanewise(WORDS, TERNARY, in -> distance(in.x(), in.y(), bits).plus(in.z()));
    }
    if (table.row("amd_sadhi")) {
      table.addLanewise(
          WORDS,
          TERNARY,
          in -> distance(in.x(), in.y(), Byte.SIZE).shiftedLeft(Short.SIZE).plus(in.z()));
    }
    if (table.row("amd_sad4")) {
      table.addLanewise("uint(uint4, uint4, uint)", in -> distanceOfVectors(in.call()));
    }
    if (table.row("amd_msad")) {
      table.addLanewise(
          WORDS,
          TERNARY,
          in -> in.x().invoke(MediaOperations.class, "maskedDistance", in.y()).plus(in.z()));
    }
    if (table.row("amd_qsad", "amd_mqsad")) {
      int masked = table.name().equals("amd_mqsad") ? 1 : 0;
      table.addLanewise(
          Gentypes.of(ULONG),
          "gentype(gentype, uintn, gentype)",
          in ->
              in.x()
                  .invoke(
                      MediaOperations.class,
                      "fourDistances",
                      in.y(),
                      in.z(),
                      in.y().constant(masked)));
    }
  }

  private static void declareChoices(RowLookup table) {
    Gentypes numbers = Gentypes.of(INT, UINT, FLOAT);
    if (table.row("amd_min3")) {
      table.addLanewise(numbers, TERNARY, in -> in.x().min(in.y()).min(in.z()));
    }
    if (table.row("amd_max3")) {
      table.addLanewise(numbers, TERNARY, in -> in.x().max(in.y()).max(in.z()));
    }
    if (table.row("amd_median3")) {
      table.addLanewise(
          numbers, TERNARY, in -> in.x().min(in.y()).max(in.x().max(in.y()).min(in.z())));
    }
  }

  static Lane alignBits(Lane high, Lane low, Lane count) {
    return low.invoke(BitFields.class, "funnelRight", high, count.and(count.constant(31)));
  }

  static Lane field(Lane value, Lane offset, Lane width) {
    return PtxBits.extract(value, offset.and(offset.constant(31)), width.and(width.constant(31)));
  }

  private static Lane ones(Lane count) {
    return count.constant(1).shiftedLeft(count).minus(count.constant(1));
  }

  private static Lane pack(List<Lane> floats) {
    Lane word = floats.getFirst().constant(0).to(UINT);
    for (int i = 0; i < floats.size(); i++) {
      Lane whole = Conversions.toIntegral(floats.get(i), Rounding.NEAREST_EVEN);
      word = word.or(Conversions.saturate(whole, UCHAR).to(UINT).shiftedLeft(i * Byte.SIZE));
    }
    return word;
  }

  private static Lane distance(Lane a, Lane b, int bits) {
    return a.invoke(MediaOperations.class, "distance", b, a.constant(bits));
  }

  private static Lane distanceOfVectors(BuiltinCall call) {
    Lane sum = call.scalar(2);
    for (int i = 0; i < call.lanes(0).size(); i++) {
      sum = sum.plus(distance(call.lanes(0).get(i), call.lanes(1).get(i), Byte.SIZE));
    }
    return sum;
  }
}
