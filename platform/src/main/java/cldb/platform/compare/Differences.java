package cldb.platform.compare;

import cldb.engine.rounding.OtherRounding;
import cldb.frontend.types.ScalarType;
import cldb.platform.data.Elements;
import cldb.platform.data.Scalars;
import cldb.platform.launchfile.LoneLaunch.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** The numbers in which two versions of a buffer differ. Padding is not compared. */
final class Differences {
  /** A buffer may have more numbers than one set has bits. */
  private static final int PAGE = 1 << 30;

  private final Elements engine;
  private final Elements device;
  private final BitSet[] pages;
  private long floats;

  /** Compares buffers of one type and size. */
  private Differences(Elements engine, Elements device, Tolerance tolerance) {
    this.engine = engine;
    this.device = device;
    pages = new BitSet[(int) (engine.numbers() / PAGE) + 1];
    Arrays.setAll(pages, _ -> new BitSet());
    long mismatch = engine.memory().mismatch(device.memory());
    long equalElements = mismatch < 0 ? engine.count() : mismatch / engine.type().size();
    for (long n = equalElements * engine.layout().count(); n < engine.numbers(); n++) {
      if (!tolerance.accepts(engine.typeOf(n), engine.get(n), device.get(n))) {
        pages[(int) (n / PAGE)].set((int) (n % PAGE));
        floats += engine.typeOf(n).isFloating() ? 1 : 0;
      }
    }
  }

  static List<Differences> between(List<Memory> ones, List<Memory> others, Tolerance tolerance) {
    return IntStream.range(0, ones.size())
        .mapToObj(i -> new Differences(ones.get(i).elements(), others.get(i).elements(), tolerance))
        .toList();
  }

  boolean isEmpty() {
    return Arrays.stream(pages).allMatch(BitSet::isEmpty);
  }

  /** Drops each number that neither of two others has, which are of the same buffer. */
  void keepThoseOf(Differences one, Differences other) {
    forEach(
        n -> {
          int page = (int) (n / PAGE);
          int bit = (int) (n % PAGE);
          if (!one.pages[page].get(bit) && !other.pages[page].get(bit)) {
            pages[page].clear(bit);
            floats -= engine.typeOf(n).isFloating() ? 1 : 0;
          }
        });
  }

  /** How many floating numbers differ. */
  long floats() {
    return floats;
  }

  /** Drops each float that other rounding has moved about as far as the device's lies. */
  void excuse(Elements roundedOtherwise) {
    forEach(
        n -> {
          ScalarType type = engine.typeOf(n);
          if (type.isFloating()
              && explains(
                  Scalars.toReal(type, engine.get(n)),
                  Scalars.toReal(type, roundedOtherwise.get(n)),
                  Scalars.toReal(type, device.get(n)))) {
            pages[(int) (n / PAGE)].clear((int) (n % PAGE));
            floats--;
          }
        });
  }

  private static boolean explains(double plain, double moved, double found) {
    if (!Double.isFinite(moved) || !Double.isFinite(found)) {
      return Double.compare(moved, found) == 0;
    }
    // Where the engine has just left a function's domain, there is no gap to measure.
    return Double.isFinite(plain)
        ? Math.abs(found - plain) <= OtherRounding.REACH * Math.abs(moved - plain)
        : Math.abs(found - moved) <= OtherRounding.REACH * Math.abs(moved);
  }

  /**
   * The differences by element.
   *
   * @param elements how many have a number that differs
   * @param first the first such number of each of the first few
   */
  record Summary(long elements, List<Long> first) {}

  Summary summary(int shown) {
    var first = new ArrayList<Long>();
    long[] elements = {0};
    long[] latest = {-1};
    forEach(
        n -> {
          long element = n / engine.layout().count();
          if (element != latest[0] && elements[0]++ < shown) {
            first.add(n);
          }
          latest[0] = element;
        });
    return new Summary(elements[0], first);
  }

  private void forEach(LongConsumer action) {
    for (int page = 0; page < pages.length; page++) {
      for (int n = pages[page].nextSetBit(0); n >= 0; n = pages[page].nextSetBit(n + 1)) {
        action.accept((long) page * PAGE + n);
      }
    }
  }
}
