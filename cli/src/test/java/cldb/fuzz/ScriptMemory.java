package cldb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a made-up host, in which the words of a script become arguments.
 *
 * <p>A number is itself. {@code @0} is the platform, {@code @1} the device, and from {@code @2} on
 * come the host's objects. {@code ^} is the latest pointer that a call gave. The others are
 * pointers: {@code &} to zeros, {@code "text"}, {@code [longs]} and {@code (ints)}.
 */
final class ScriptMemory {
  /** The handles of the platform and the device. cldb's first allocation gives the next ones. */
  static final long ROOTS = 0x10000;

  private static final int BYTES = 1 << 17;
  private static final int ZEROS = 512;
  private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|0x\\p{XDigit}+|[-@]?\\d+|\\S");

  private final ByteBuffer bytes = ByteBuffer.allocate(BYTES);

  /** cldb's allocations fill the lower half, and arguments the upper. */
  private long allocated = ROOTS + 2 * Long.BYTES;

  private long passed = ROOTS + BYTES / 2;
  private long latestPointer;

  List<Long> evaluate(String line) {
    return words(WORD.matcher(line).results().map(MatchResult::group).iterator());
  }

  void returned(long result) {
    latestPointer = result >= ROOTS ? result : latestPointer;
  }

  /** Null unless all of the range is memory. */
  @Nullable ByteBuffer slice(long address, long size) {
    long offset = address - ROOTS;
    return offset < 0 || size < 0 || offset > BYTES || size > BYTES - offset
        ? null
        : bytes.slice((int) offset, (int) size);
  }

  /** The length of the string there, or -1. */
  long measure(long address) {
    for (long end = address; slice(end, 1) instanceof ByteBuffer last; end++) {
      if (last.get() == 0) {
        return end - address;
      }
    }
    return -1;
  }

  synchronized long allocate(long size) {
    if (size < 0 || size > ROOTS + BYTES / 2 - allocated) {
      return 0;
    }
    allocated += size;
    return allocated - size;
  }

  private List<Long> words(Iterator<String> script) {
    List<Long> words = new ArrayList<>();
    while (script.hasNext()) {
      String word = script.next();
      if (word.equals("]") || word.equals(")")) {
        break;
      }
      words.add(valueOf(word, script));
    }
    return words;
  }

  private long valueOf(String word, Iterator<String> rest) {
    if (word.length() == 1 && !Character.isDigit(word.charAt(0))) {
      return switch (word) {
        case "[" -> pass(words(rest), Long.BYTES);
        case "(" -> pass(words(rest), Integer.BYTES);
        case "&" -> pass(new byte[ZEROS]);
        case "^" -> latestPointer;
        default -> 0;
      };
    }
    return switch (word.charAt(0)) {
      case '"' -> pass((word.substring(1, word.length() - 1) + "\0").getBytes(ISO_8859_1));
      case '@' -> ROOTS + Long.BYTES * new BigInteger(word.substring(1)).longValue();
      default ->
          (word.startsWith("0x") ? new BigInteger(word.substring(2), 16) : new BigInteger(word))
              .longValue();
    };
  }

  private long pass(List<Long> numbers, int size) {
    ByteBuffer array = ByteBuffer.allocate(numbers.size() * size).order(ByteOrder.nativeOrder());
    for (long number : numbers) {
      if (size == Long.BYTES) {
        array.putLong(number);
      } else {
        array.putInt((int) number);
      }
    }
    return pass(array.array());
  }

  private long pass(byte[] value) {
    long address = passed;
    passed += value.length;
    if (slice(address, value.length) instanceof ByteBuffer place) {
      place.put(value);
    }
    return address;
  }
}
