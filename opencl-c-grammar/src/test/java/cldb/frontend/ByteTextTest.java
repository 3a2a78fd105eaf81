package cldb.frontend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.frontend.source.ByteText;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteTextTest {
  @Test
  void anyBytesComeBack() {
    var random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      byte[] bytes = new byte[random.nextInt(12)];
      random.nextBytes(bytes);
      assertArrayEquals(bytes, ByteText.encode(ByteText.decode(bytes)));
    }
  }

  @Test
  void utf8IsItself() {
    String text = "é€" + Character.toString(0x1F4A9) + Character.toString(0xFFFD);
    assertEquals(text, ByteText.decode(text.getBytes(UTF_8)));
    assertArrayEquals(text.getBytes(UTF_8), ByteText.encode(text));
    assertEquals(text, ByteText.escaped(text));
  }

  @Test
  void strayBytesBecomeEscapes() {
    String text = ByteText.decode("é1 \\é \\\\é".getBytes(ISO_8859_1));
    assertEquals("\\3511 \\351 \\\\\\351", ByteText.escaped(text));
  }
}
