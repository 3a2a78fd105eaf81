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
      table.addComponentwise(WORDS, TERNARY, in -> alignBits(in.x(), in.y(), in.z()));
    }
    if (table.row("amd_bytealign")) {
      table.addComponentwise(
          WORDS, TERNARY, in -> alignBits(in.x(), in.y(), in.z().shiftedLeft(3)));
    }
    if (table.row("amd_bfe")) {
      table.addComponentwise(
          Gentypes.of(INT, UINT),
          "gentype(gentype, ugentype, ugentype)",
          in -> field(in.x(), in.y(), in.z()));
    }
    if (table.row("amd_bfm")) {
      table.addComponentwise(WORDS, BINARY, in -> ones(in.x()).shiftedLeft(in.y()));
    }
    if (table.row("amd_pack")) {
      table.addComponentwise("uint(float4)", in -> pack(in.call().components(0)));
    }
    if (table.prefixedRow("amd_unpack", "0", "1", "2", "3")) {
      int shift = Integer.parseInt(table.nameAfter("amd_unpack")) * Byte.SIZE;
      table.addComponentwise(
          WORDS, "floatn(gentype)", in -> in.x().shiftedRight(shift).to(UCHAR).to(FLOAT));
    }
  }

  private static void declareDistances(RowLookup table) {
    if (table.row("amd_lerp")) {
      table.addComponentwise(
          WORDS, TERNARY, in -> in.x().invoke(MediaOperations.class, "lerp", in.y(), in.z()));
    }
    if (table.row("amd_sad", "amd_sadw", "amd_sadd")) {
      int bits = Byte.SIZE << List.of("", "w", "d").indexOf(table.nameAfter("amd_sad"));
      table.addComponentwise(WORDS, TERNARY, in -> distance(in.x(), in.y(), bits).plus(in.z()));
    }
    if (table.row("amd_sadhi")) {
      table.addComponentwise(
          WORDS,
          TERNARY,
          in -> distance(in.x(), in.y(), Byte.SIZE).shiftedLeft(Short.SIZE).plus(in.z()));
    }
    if (table.row("amd_sad4")) {
      table.addComponentwise("uint(uint4, uint4, uint)", in -> distanceOfVectors(in.call()));
    }
    if (table.row("amd_msad")) {
      table.addComponentwise(
          WORDS,
          TERNARY,
          in -> in.x().invoke(MediaOperations.class, "maskedDistance", in.y()).plus(in.z()));
    }
    if (table.row("amd_qsad", "amd_mqsad")) {
      int masked = table.name().equals("amd_mqsad") ? 1 : 0;
      table.addComponentwise(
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
      table.addComponentwise(numbers, TERNARY, in -> in.x().min(in.y()).min(in.z()));
    }
    if (table.row("amd_max3")) {
      table.addComponentwise(numbers, TERNARY, in -> in.x().max(in.y()).max(in.z()));
    }
    if (table.row("amd_median3")) {
      table.addComponentwise(
          numbers, TERNARY, in -> in.x().min(in.y()).max(in.x().max(in.y()).min(in.z())));
    }
  }

  static Scalar alignBits(Scalar high, Scalar low, Scalar count) {
    return low.invoke(BitFields.class, "funnelRight", high, count.and(count.constant(31)));
  }

  static Scalar field(Scalar value, Scalar offset, Scalar width) {
    return PtxBits.extract(value, offset.and(offset.constant(31)), width.and(width.constant(31)));
  }

  private static Scalar ones(Scalar count) {
    return count.constant(1).shiftedLeft(count).minus(count.constant(1));
  }

  private static Scalar pack(List<Scalar> floats) {
    Scalar word = floats.getFirst().constant(0).to(UINT);
    for (int i = 0; i < floats.size(); i++) {
      Scalar whole = Conversions.toIntegral(floats.get(i), Rounding.NEAREST_EVEN);
      word = word.or(Conversions.saturate(whole, UCHAR).to(UINT).shiftedLeft(i * Byte.SIZE));
    }
    return word;
  }

  private static Scalar distance(Scalar a, Scalar b, int bits) {
    return a.invoke(MediaOperations.class, "distance", b, a.constant(bits));
  }

  private static Scalar distanceOfVectors(BuiltinCall call) {
    Scalar sum = call.scalar(2);
    for (int i = 0; i < call.components(0).size(); i++) {
      sum = sum.plus(distance(call.components(0).get(i), call.components(1).get(i), Byte.SIZE));
    }
    return sum;
  }
}
