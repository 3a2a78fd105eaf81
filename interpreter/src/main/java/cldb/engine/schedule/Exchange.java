package cldb.engine.schedule;

import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/**
 * The values that work-items hand each other. Each posts its own before a meeting, on numbered
 * channels, and they are shown to the others when it goes on. So a lane that runs ahead to the next
 * meeting overwrites nothing that a later one has yet to read.
 */
public final class Exchange {
  private final Rounds rounds;
  private final int capacity;
  private Channel[] channels = {};

  /** Changes whenever what is shown does. */
  private long showing = 1;

  private static final class Channel {
    long[] posted = {};
    long[] shown = {};

    // Running totals over what is shown, and by first work-item, the showing that they are of.
    long[] through = {};
    long[] before = {};
    long[] summed = {};
  }

  /** Which values a total takes in. */
  public enum Extent {
    ALL,
    THROUGH_OWN,
    BEFORE_OWN
  }

  Exchange(Rounds rounds, int capacity) {
    this.rounds = rounds;
    this.capacity = capacity;
  }

  public void post(int channel, int item, long bits) {
    if (channel >= channels.length || channels[channel].posted.length == 0) {
      open(channel);
    }
    channels[channel].posted[item] = bits;
  }

  private void open(int number) {
    while (channels.length <= number) {
      channels = Arrays.copyOf(channels, channels.length + 1);
      channels[channels.length - 1] = new Channel();
    }
    channels[number].posted = new long[capacity];
    channels[number].shown = new long[capacity];
  }

  /** What an active work-item has posted. */
  public long read(int channel, int item) {
    return channels[channel].shown[item];
  }

  /**
   * Combines the values of the active work-items from {@code first} up to {@code end}, in the order
   * of their ids. The first who asks in a round does the work for all.
   *
   * @param none the total of no values
   */
  public long total(
      int number,
      int first,
      int end,
      int item,
      Extent extent,
      LongBinaryOperator operator,
      long none) {
    Channel channel = channels[number];
    int last = Math.min(end, rounds.size()) - 1;
    if (channel.summed.length == 0 || channel.summed[first] != showing) {
      sum(channel, first, last, operator, none);
    }
    return extent == Extent.BEFORE_OWN
        ? channel.before[item]
        : channel.through[extent == Extent.ALL ? last : item];
  }

  private void sum(Channel channel, int first, int last, LongBinaryOperator operator, long none) {
    if (channel.summed.length == 0) {
      channel.through = new long[capacity];
      channel.before = new long[capacity];
      channel.summed = new long[capacity];
    }
    long total = none;
    boolean begun = false;
    for (int item = first; item <= last; item++) {
      channel.before[item] = total;
      if (rounds.isActive(item)) {
        total = begun ? operator.applyAsLong(total, channel.shown[item]) : channel.shown[item];
        begun = true;
      }
      channel.through[item] = total;
    }
    channel.summed[first] = showing;
  }

  void showAll() {
    showing++;
    for (Channel channel : channels) {
      long[] old = channel.shown;
      channel.shown = channel.posted;
      channel.posted = old;
    }
  }

  void show(int[] items, int count) {
    showing++;
    for (Channel channel : channels) {
      for (int turn = 0; turn < count && channel.posted.length > 0; turn++) {
        channel.shown[items[turn]] = channel.posted[items[turn]];
      }
    }
  }

  void restore(Exchange saved) {
    channels = new Channel[saved.channels.length];
    for (int number = 0; number < channels.length; number++) {
      channels[number] = new Channel();
      channels[number].posted = saved.channels[number].posted.clone();
      channels[number].shown = saved.channels[number].shown.clone();
    }
  }
}
