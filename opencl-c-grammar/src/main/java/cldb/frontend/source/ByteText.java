package cldb.frontend.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Bytes as text, and back, with none lost. The text is UTF-8, and a stray byte is the lone
 * surrogate U+DC00 plus its value, which no UTF-8 gives. The JDK's own coders can only drop or
 * replace it.
 */
public final class ByteText {
  private static final int STRAY = 0xDC00;

  private ByteText() {}

  public static String decode(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (STRAY + Byte.toUnsignedInt(in.get())));
    }
    return out.flip().toString();
  }

  public static byte[] encode(String text) {
    var out = new ByteArrayOutputStream(text.length());
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      if (isStray(text, at)) {
        out.writeBytes(text.substring(start, at).getBytes(UTF_8));
        out.write(text.charAt(at));
        start = at + 1;
      }
    }
    out.writeBytes(text.substring(start).getBytes(UTF_8));
    return out.toByteArray();
  }

  /** Whether the character at this index stands for a byte that is not UTF-8. */
  public static boolean isStray(String text, int at) {
    char c = text.charAt(at);
    return c >= STRAY + 0x80
        && c <= STRAY + 0xFF
        && (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1)));
  }

  /** Spells stray bytes as octal escapes, which C's literals and the shell's printf read back. */
  public static String escaped(String text) {
    var out = new StringBuilder(text.length());
    boolean afterBackslash = false;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (isStray(text, at)) {
        out.append(afterBackslash ? "" : "\\").append(Integer.toOctalString(c - STRAY));
      } else {
        out.append(c);
      }
      afterBackslash = c == '\\' && !afterBackslash;
    }
    return out.toString();
  }
}
