package cldb.frontend.preprocess;

import cldb.frontend.source.ByteText;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The values of character and string tokens, whose bytes are those of the source. */
public final class TextLiterals {
  private static final String ESCAPES = "abefnrtv";
  private static final byte[] ESCAPED = {7, 8, 27, 12, 10, 13, 9, 11};

  private TextLiterals() {}

  /** The value of a character constant. Several characters are packed, the first highest. */
  public static int character(String text, Span span) {
    if (isWide(text)) {
      int[] characters = wideCharacters(text, span);
      if (characters.length != 1) {
        throw new Rejection("syntax", "a wide character constant holds one character", span);
      }
      return characters[0];
    }
    byte[] bytes = bytes(text, span);
    if (bytes.length == 0) {
      throw new Rejection("syntax", "the character constant is empty", span);
    }
    int value = 0;
    for (byte b : bytes) {
      value = value << Byte.SIZE | Byte.toUnsignedInt(b);
    }
    return bytes.length == 1 ? bytes[0] : value;
  }

  /** Whether it begins with {@code L}, which makes each character an {@code int}. */
  public static boolean isWide(String text) {
    return text.charAt(0) == 'L';
  }

  /** The bytes between a literal's quotes, with escapes resolved. */
  public static byte[] bytes(String text, Span span) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    read(text, span, new Sink(part -> out.writeBytes(ByteText.encode(part)), out::write, 0xFF));
    return out.toByteArray();
  }

  /** The same as code points. */
  public static int[] wideCharacters(String text, Span span) {
    IntStream.Builder out = IntStream.builder();
    read(text, span, new Sink(part -> part.codePoints().forEach(out), out, 0xFFFF_FFFFL));
    return out.build().toArray();
  }

  /** Takes characters as text, and what an escape gives by its number. */
  private record Sink(Consumer<String> text, IntConsumer number, long greatest) {}

  private static void read(String text, Span span, Sink out) {
    int end = text.length() - 1;
    for (int at = isWide(text) ? 2 : 1; at < end; ) {
      int backslash = text.indexOf('\\', at, end);
      int stop = backslash < 0 ? end : backslash;
      out.text.accept(text.substring(at, stop));
      at = backslash < 0 ? end : escape(text, backslash + 1, out, span);
    }
  }

  /** Returns the index after the escape whose letter or first digit is at {@code from}. */
  private static int escape(String text, int from, Sink out, Span span) {
    char letter = text.charAt(from);
    boolean octal = letter >= '0' && letter <= '7';
    boolean unicode = letter == 'u' || letter == 'U';
    if (!octal && !unicode && letter != 'x') {
      int known = ESCAPES.indexOf(letter);
      if (known >= 0) {
        out.number.accept(ESCAPED[known]);
        return from + 1;
      }
      int next = text.offsetByCodePoints(from, 1);
      out.text.accept(text.substring(from, next));
      return next;
    }
    int radix = octal ? 8 : 16;
    int start = octal ? from : from + 1;
    int most = octal ? 3 : letter == 'u' ? 4 : 8;
    int at = start;
    while (at < start + most && Character.digit(text.charAt(at), radix) >= 0) {
      at++;
    }
    long value = at == start ? Long.MAX_VALUE : Long.parseLong(text, start, at, radix);
    if (value > (unicode ? Character.MAX_CODE_POINT : out.greatest)
        || (unicode && isSurrogate(value))) {
      throw new Rejection(
          "syntax", "'" + text.substring(from - 1, at) + "' is not a valid escape", span);
    }
    if (unicode) {
      out.text.accept(Character.toString((int) value));
    } else {
      out.number.accept((int) value);
    }
    return at;
  }

  private static boolean isSurrogate(long value) {
    return value >= Character.MIN_SURROGATE && value <= Character.MAX_SURROGATE;
  }
}
