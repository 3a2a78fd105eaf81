package cldb.engine.builtins.print;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.RawMemory;
import java.nio.charset.StandardCharsets;

/**
 * One call of {@code printf}.
 *
 * <p>The arguments are 64-bit words in the work-item's memory: for each a {@link #header}, then its
 * components as longs or as the bits of doubles. Text is bytes, held here as Latin-1 so that any
 * encoding passes through.
 */
public final class Printf {
  private static final int FAILED = -1;

  private final WorkItemContext item;
  private final long words;
  private final int wordCount;
  private final StringBuilder output = new StringBuilder();
  private int next;

  private Printf(WorkItemContext item, long words, int wordCount) {
    this.item = item;
    this.words = words;
    this.wordCount = wordCount;
  }

  /** The word that describes an argument. */
  public static long header(boolean floating, int bits, int components) {
    return (floating ? Long.MIN_VALUE : 0) | (long) bits << Integer.SIZE | components;
  }

  /**
   * Gives 0, or -1 if a conversion is malformed or has no argument that fits. Such a conversion is
   * printed as it stands in the format, where the mistake can be seen.
   */
  public static int printf(WorkItemContext item, long format, long words, int wordCount) {
    Printf call = new Printf(item, words, wordCount);
    boolean whole = call.format(call.string(format, Specifier.ABSENT));
    item.print(call.output.toString().getBytes(StandardCharsets.ISO_8859_1));
    return whole ? 0 : FAILED;
  }

  private boolean format(String format) {
    boolean whole = true;
    int at = 0;
    while (at < format.length()) {
      if (format.charAt(at) != '%' || format.startsWith("%%", at)) {
        output.append(format.charAt(at));
        at += format.charAt(at) == '%' ? 2 : 1;
        continue;
      }
      Specifier specifier = Specifier.parse(format, at, this::starred);
      int end = specifier == null ? at + 1 : specifier.end();
      if (specifier == null || !convert(specifier)) {
        output.append(format, at, end);
        whole = false;
      }
      at = end;
    }
    return whole;
  }

  /** Uses up the next argument, and prints it if it fits. */
  private boolean convert(Specifier specifier) {
    if (next == wordCount) {
      return false;
    }
    long header = word(next);
    int components = (int) header;
    int first = next + 1;
    next = first + components;
    if (components != specifier.components() || (header < 0) != specifier.isFloating()) {
      return false;
    }
    int ownBits = (byte) (header >> Integer.SIZE);
    int plainBits = components == 1 ? Integer.SIZE : ownBits;
    int bits = specifier.lengthBits() == 0 ? plainBits : specifier.lengthBits();
    for (int component = 0; component < components; component++) {
      output
          .append(component == 0 ? "" : ",")
          .append(text(specifier, word(first + component), bits));
    }
    return true;
  }

  /** Uses up the argument of a {@code *}. One that is no integer gives a field that is too wide. */
  private int starred() {
    if (next == wordCount) {
      return Integer.MAX_VALUE;
    }
    long header = word(next);
    int value = (int) word(next + 1);
    next += 1 + (int) header;
    return header >= 0 && (int) header == 1 ? value : Integer.MAX_VALUE;
  }

  private String text(Specifier specifier, long value, int bits) {
    return switch (specifier.conversion()) {
      case 'c' -> specifier.pad("", String.valueOf((char) (value & 0xff)), false);
      case 's' -> specifier.pad("", string(value, specifier.precision()), false);
      case 'p' -> specifier.pad("0x", Long.toHexString(value), false);
      default ->
          specifier.isFloating()
              ? FloatingText.format(specifier, Double.longBitsToDouble(value))
              : IntegerText.format(specifier, value, bits);
    };
  }

  private long word(int index) {
    long address = item.read(words + (long) index * Long.BYTES, Long.BYTES, Long.BYTES);
    return address == WorkItemContext.NO_ADDRESS ? 0 : RawMemory.getLong(address);
  }

  /** Reads up to a NUL, a fault or the limit, which may be absent. */
  private String string(long pointer, int limit) {
    StringBuilder text = new StringBuilder();
    while (text.length() != limit) {
      long address = item.read(Pointers.add(pointer, text.length()), 1, 1);
      if (address == WorkItemContext.NO_ADDRESS || RawMemory.getByte(address) == 0) {
        break;
      }
      text.append((char) (RawMemory.getByte(address) & 0xff));
    }
    return text.toString();
  }
}
