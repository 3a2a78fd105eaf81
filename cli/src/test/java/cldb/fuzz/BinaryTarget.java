package cldb.fuzz;

import cldb.engine.Program;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.platform.programs.Build.Product;
import cldb.platform.programs.ProgramBinary;
import cldb.platform.spec.ClException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** Any program binary is invalid, or else can be built and stored again. */
final class BinaryTarget implements FuzzTarget {
  @Override
  public List<byte[]> seeds() {
    var source = new SourceFile("k.cl", Path.of("/k.cl"), "#include <a.h>\n#include \"b.h\"");
    var request =
        new CompileRequest(
            source, "-DN=1", Path.of("/"), Map.of("a.h", "#define M"), Map.of("/b.h", "void f();"));
    return Arrays.stream(Product.values())
        .map(product -> new ProgramBinary(product, List.of(request, request)).encode())
        .toList();
  }

  @Override
  public List<String> words() {
    return List.of("\0\0\0\0", "\0\0\0\1", "../", "-include ", "-I");
  }

  @Override
  public boolean accepts(byte[] input) {
    ProgramBinary binary;
    try {
      binary = ProgramBinary.decode(withChecksum(input));
    } catch (ClException _) {
      return false;
    }
    ProgramBinary.decode(binary.encode());
    // Without stored files, an include would be looked for in the file system.
    if (binary.inputs().stream().allMatch(request -> request.storedFiles() != null)) {
      Program.compiler().link(binary.inputs()).log();
    }
    return true;
  }

  private static byte[] withChecksum(byte[] input) {
    int end = input.length - Integer.BYTES;
    if (end < 0) {
      return input;
    }
    CRC32 sum = new CRC32();
    sum.update(input, 0, end);
    return ByteBuffer.wrap(input.clone()).putInt(end, (int) sum.getValue()).array();
  }
}
