package cldb.engine.builtins.math;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WideIntegersTest {
  private final Random random = new Random(3);

  @Test
  void saturatesAsExactArithmeticDoes() {
    for (int i = 0; i < 20_000; i++) {
      long x = sample();
      long y = sample();
      long z = sample();
      assertEquals(clampSigned(signed(x).add(signed(y))), WideIntegers.addSat(x, y));
      assertEquals(clampSigned(signed(x).subtract(signed(y))), WideIntegers.subSat(x, y));
      assertEquals(
          clampSigned(signed(x).multiply(signed(y)).add(signed(z))), WideIntegers.madSat(x, y, z));
      assertEquals(clampUnsigned(unsigned(x).add(unsigned(y))), WideIntegers.addSatUnsigned(x, y));
      assertEquals(
          clampUnsigned(unsigned(x).subtract(unsigned(y))), WideIntegers.subSatUnsigned(x, y));
      assertEquals(
          clampUnsigned(unsigned(x).multiply(unsigned(y)).add(unsigned(z))),
          WideIntegers.madSatUnsigned(x, y, z));
    }
  }

  private long sample() {
    return random.nextBoolean()
        ? random.nextLong() >> random.nextInt(64)
        : (1L << random.nextInt(61, 65)) + random.nextInt(-2, 3);
  }

  private static BigInteger signed(long x) {
    return BigInteger.valueOf(x);
  }

  private static BigInteger unsigned(long x) {
    return new BigInteger(Long.toUnsignedString(x));
  }

  private static long clampSigned(BigInteger x) {
    return x.max(signed(Long.MIN_VALUE)).min(signed(Long.MAX_VALUE)).longValue();
  }

  private static long clampUnsigned(BigInteger x) {
    return x.max(BigInteger.ZERO).min(unsigned(-1)).longValue();
  }
}
