package cldb.platform.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.engine.Program;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.ByteText;
import cldb.frontend.source.SourceFile;
import cldb.platform.spec.ClException;
import cldb.platform.spec.ErrorCode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramBinaryTest {
  private final byte[] bytes =
      new ProgramBinary(
              Build.Product.LIBRARY,
              List.of(
                  new CompileRequest(
                      SourceFile.of("é.cl", "// é"),
                      "-D A",
                      Path.of("/w"),
                      Map.of("h.h", "int f();"),
                      Map.of("/w/i.h", "i"))))
          .encode();

  @Test
  void survivesPadding() {
    assertArrayEquals(bytes, ProgramBinary.decode(Arrays.copyOf(bytes, bytes.length + 7)).encode());
  }

  @Test
  void everyCutAndEveryChangedBitIsRefused() {
    for (int at = 0; at < bytes.length; at++) {
      refusal(Arrays.copyOf(bytes, at));
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        byte[] damaged = bytes.clone();
        damaged[at] ^= (byte) (1 << bit);
        refusal(damaged);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"C:\\my work", "c:\\my work", "\\\\server\\my work"})
  void oneFromWindowsFindsItsHeaders(String folder) {
    var stored =
        new CompileRequest(
            SourceFile.of("k.cl", "#include \"a.h\"\n#include <c.h>\nconstant int all = B + C;"),
            "-I \"d:\\" + ByteText.decode("en-têtes".getBytes(ISO_8859_1)) + "\"",
            Path.of(folder),
            Map.of(),
            Map.of(
                folder + "\\a.h",
                "#include \"more/b.h\"",
                folder + "\\more\\b.h",
                "#define B 1",
                "D:\\en-têtes\\c.h",
                "#define C 2"));
    byte[] binary = new ProgramBinary(Build.Product.EXECUTABLE, List.of(stored)).encode();
    assertTrue(Program.compiler().link(ProgramBinary.decode(binary).inputs()).unit().isPresent());
  }

  @Test
  void anotherVersionIsNamed() {
    bytes[11] = 2;
    assertTrue(refusal(bytes).contains("has format 2, and this cldb reads format 1"));
  }

  private static String refusal(byte[] binary) {
    ClException failure = assertThrows(ClException.class, () -> ProgramBinary.decode(binary));
    assertEquals(ErrorCode.INVALID_BINARY, failure.error());
    return failure.explanation();
  }
}
