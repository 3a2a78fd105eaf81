package cldb.platform.compare;

import cldb.platform.data.Elements;
import java.util.ArrayList;
import java.util.List;

/**
 * How two versions of a buffer differ. Padding is not compared.
 *
 * @param elements how many elements have a number that differs
 * @param first the first such number of each of the first few elements
 */
record Differences(long elements, List<Long> first) {
  /** Compares buffers of one type and size, and keeps up to {@code shown} differences. */
  static Differences between(Elements one, Elements other, Tolerance tolerance, int shown) {
    var first = new ArrayList<Long>();
    long elements = 0;
    long mismatch = one.memory().mismatch(other.memory());
    long perElement = one.layout().count();
    for (long i = mismatch < 0 ? one.count() : mismatch / one.type().size(); i < one.count(); i++) {
      for (long n = i * perElement; n < (i + 1) * perElement; n++) {
        if (!tolerance.accepts(one.typeOf(n), one.get(n), other.get(n))) {
          if (elements++ < shown) {
            first.add(n);
          }
          break;
        }
      }
    }
    return new Differences(elements, first);
  }
}
