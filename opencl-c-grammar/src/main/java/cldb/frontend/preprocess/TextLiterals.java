package cldb.frontend.preprocess;

import cldb.frontend.source.ByteText;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** The values of character and string tokens, whose bytes are those of the source. */
public final class TextLiterals {
  private static final String ESCAPES = "abefnrtv";
  private static final byte[] ESCAPED = {7, 8, 27, 12, 10, 13, 9, 11};

  private TextLiterals() {}

  /** The value of a character constant. Several characters are packed, the first highest. */
  public static int character(String text, Span span) {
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

  /** The bytes between a literal's quotes, with escapes resolved. */
  public static byte[] bytes(String text, Span span) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int end = text.length() - 1;
    for (int at = 1; at < end; ) {
      int backslash = text.indexOf('\\', at, end);
      int stop = backslash < 0 ? end : backslash;
      out.writeBytes(ByteText.encode(text.substring(at, stop)));
      at = backslash < 0 ? end : escape(text, backslash + 1, out, span);
    }
    return out.toByteArray();
  }

  /** Returns the index after the escape whose letter or first digit is at {@code from}. */
  private static int escape(String text, int from, ByteArrayOutputStream out, Span span) {
    char letter = text.charAt(from);
    boolean octal = letter >= '0' && letter <= '7';
    boolean unicode = letter == 'u' || letter == 'U';
    if (!octal && !unicode && letter != 'x') {
      int known = ESCAPES.indexOf(letter);
      if (known >= 0) {
        out.write(ESCAPED[known]);
        return from + 1;
      }
      int next = text.offsetByCodePoints(from, 1);
      out.writeBytes(ByteText.encode(text.substring(from, next)));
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
    if (value > (unicode ? Character.MAX_CODE_POINT : 0xFF)) {
      throw new Rejection(
          "syntax", "'" + text.substring(from - 1, at) + "' is not a valid escape", span);
    }
    out.writeBytes(
        unicode
            ? Character.toString((int) value).getBytes(StandardCharsets.UTF_8)
            : new byte[] {(byte) value});
    return at;
  }
}
