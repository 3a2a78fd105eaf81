package cldb.dap.views;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A span of items in buckets of {@code step}, each with its extremes for every channel. */
record Plot(long total, long step, List<Bucket> buckets) {
  static final int BUCKETS = 1024;

  /**
   * {@code index} is the bucket's most notable item, and {@code mark} and {@code texts} are that
   * item's.
   */
  record Bucket(
      long index,
      int mark,
      List<@Nullable Double> low,
      List<@Nullable Double> high,
      List<String> texts) {}

  /** A count of zero means all that follow. */
  static Plot of(Items items, long start, long count) {
    long first = Math.clamp(start, 0, items.count());
    long end = count > 0 ? first + Math.min(count, items.count() - first) : items.count();
    long step = Math.max(Math.ceilDiv(end - first, BUCKETS), 1);
    var buckets = new ArrayList<Bucket>();
    for (long from = first; from < end; from += step) {
      buckets.add(bucket(items, from, Math.min(from + step, end)));
    }
    return new Plot(items.count(), step, buckets);
  }

  private static Bucket bucket(Items items, long from, long to) {
    long notable = from;
    ItemMark highest = ItemMark.ABSENT;
    for (long index = from; index < to; index++) {
      ItemMark mark = items.mark(index);
      if (mark.compareTo(highest) > 0) {
        highest = mark;
        notable = index;
      }
    }
    var bucket =
        new Bucket(
            notable, highest.ordinal(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int channel = 0; channel < items.channels(); channel++) {
      var extremes = new ValueRange();
      for (long index = from; index < to; index++) {
        extremes.add(items.value(index, channel));
      }
      bucket.low.add(extremes.low());
      bucket.high.add(extremes.high());
      bucket.texts.add(items.text(notable, channel));
    }
    return bucket;
  }
}
