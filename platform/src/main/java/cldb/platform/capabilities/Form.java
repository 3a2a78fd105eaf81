package cldb.platform.capabilities;

import cldb.platform.spec.Bytes;
import java.util.ArrayList;
import java.util.List;

/** How the answer to a query lies in a host's memory. */
public enum Form {
  TEXT,
  /** One {@code cl_uint} or {@code cl_bool}. */
  INT,
  /** One {@code size_t}, {@code cl_ulong} or bit field. */
  LONG,
  INTS,
  LONGS;

  /** Whether an answer has any count of numbers. */
  public boolean isList() {
    return this == INTS || this == LONGS;
  }

  /** The largest number that fits. */
  long greatest() {
    return isNarrow() ? 0xffffffffL : Long.MAX_VALUE;
  }

  /** The numbers in an answer. */
  public List<Long> decode(byte[] answer) {
    int width = isNarrow() ? Integer.BYTES : Long.BYTES;
    List<Long> numbers = new ArrayList<>();
    for (int at = 0; at + width <= answer.length; at += width) {
      long bits = isNarrow() ? Bytes.wrap(answer).getInt(at) : Bytes.wrap(answer).getLong(at);
      numbers.add(bits & greatest());
    }
    return numbers;
  }

  byte[] encode(List<Long> numbers) {
    return isNarrow()
        ? Bytes.ints(numbers.stream().mapToInt(Long::intValue).toArray())
        : Bytes.longs(numbers.stream().mapToLong(Long::longValue).toArray());
  }

  private boolean isNarrow() {
    return this == INT || this == INTS;
  }
}
