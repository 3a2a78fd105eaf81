package cldb.engine.jit;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Fixture;
import cldb.engine.memory.NdRange;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Built-ins that are read back from their class files give the bits that calling them gives. */
class VectorBuiltinsTest {
  private static final int ITEMS = 1024;
  private static final NdRange RANGE = new NdRange(new long[1], new long[] {ITEMS}, new long[] {8});

  /** The first half of the work-items have everyday numbers, and the others any bits or edges. */
  private static final String SOURCE =
      """
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      constant double EDGES[] = {0, -0.0, 1, -1, 0.5, 2.5, 1e-40, 3e9, 65520, 1e300, INFINITY, -INFINITY, NAN};
      ulong mix64(ulong x) { x = (x + 1) * 0x9e3779b97f4a7c15ul; return (x ^ x >> 29) * 0xbf58476d1ce4e5b9ul; }
      double real(int id, ulong bits) {
        return id < 512 ? 0.01 + (uint)bits / 4.4e9 : id < 640 ? (int)bits / 1e7
            : id < 768 ? as_float((int)bits) : EDGES[(bits >> 9) %% 13];
      }
      kernel void k(global %1$s *out) {
        int id = get_global_id(0), n = id %% 9 - 3;
        ulong a = mix64(id), b = mix64(a), c = mix64(b);
        %1$s x = %2$s(id, a), y = %2$s(id, b), z = %2$s(id, c), result = %3$s;
        out[id] = result != result ? 7 : result;
      }
      """;

  private static final String REAL =
      """
      sin(x) cos(x) tan(x) exp(x) exp2(x) exp10(x) log(x) log2(x) log10(x) sqrt(x) rsqrt(x) cbrt(x) tanh(x) asin(x)
      acos(x) atan(x) atan2(x,y) hypot(x,y) pow(x,y) powr(x,y) pown(x,n) rootn(x,n) sinh(x) cosh(x) expm1(x) log1p(x) asinh(x)
      acosh(x+1) atanh(x) sinpi(x) cospi(x) erf(x) erfc(x) copysign(x,y) fma(x,y,z) mad(x,y,z) floor(x) ceil(x) rint(x) trunc(x)
      round(x) logb(x) ilogb(x) ldexp(x,n) fmod(x,y) remainder(x,y) fdim(x,y) maxmag(x,y) nextafter(x,y) fract(x,&y) modf(x,&y) frexp(x,&n) fmin(x,y)
      fmax(x,0) clamp(x,y,z) mix(x,y,z) step(x,y) smoothstep(x,y,z) sign(x) degrees(x) isnormal(x) signbit(x) length(x) normalize(x)
      convert_int_sat_rte(x) convert_uchar_sat(x*300) convert_long(x) convert_ulong_sat(x) convert_float_rtz(x) convert_half(x) (long)a a""";

  private static final String WHOLE =
      """
      abs_diff(x,y) add_sat(x,y) sub_sat(x,y) hadd(x,y) rhadd(x,y) mul_hi(x,y) mad_sat(x,y,z) rotate(x,y) clz(x) ctz(x) popcount(x)
      clamp(x,y,z) bitselect(x,y,z) select(x,y,z) convert_short_sat(x) x/(y|1) x%(y|1)""";

  @ParameterizedTest
  @ValueSource(strings = {"half", "float", "double", "uchar", "int", "uint", "long", "ulong"})
  void agreeWithTheInterpreter(String type) {
    boolean isReal = List.of("half", "float", "double").contains(type);
    List<String> scalar = new ArrayList<>();
    for (String call : (isReal ? REAL : WHOLE).split("\\s+")) {
      String source = SOURCE.formatted(type, isReal ? "real" : "", call);
      long vectorized =
          VectorTwins.compare(
              new Fixture(source, RANGE, 2 * ITEMS).launch,
              new Fixture(source, RANGE, 2 * ITEMS).launch,
              type + " " + call);
      if (vectorized < ITEMS / 2) {
        scalar.add(call);
      }
    }
    assertThat(scalar)
        .isSubsetOf(
            type.equals("double") ? List.of("erfc(x)", "erf(x)", "fmod(x,y)") : List.of("erfc(x)"));
  }
}
