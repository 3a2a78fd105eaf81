package cldb.platform.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.frontend.CompileRequest;
import cldb.frontend.options.HostPaths;
import cldb.frontend.source.ByteText;
import cldb.frontend.source.SourceFile;
import cldb.platform.programs.Build.Product;
import cldb.platform.spec.ClException;
import cldb.platform.spec.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/**
 * A program as hosts store it: its sources, headers and options, so that it can be debugged like
 * one built from source. The bytes are a signature, the format's version, the contents, and their
 * checksum; hosts may pad them.
 */
public record ProgramBinary(Product product, List<CompileRequest> inputs) {
  private static final int FORMAT_VERSION = 1;

  private static final byte[] SIGNATURE = "\177CLDB\r\n\0".getBytes(UTF_8);
  private static final int ABSENT = -1;

  /** What {@code CL_PROGRAM_BINARIES} gives. */
  public byte[] encode() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(SIGNATURE);
    write(out, FORMAT_VERSION);
    write(out, product.name());
    write(out, inputs.size());
    for (CompileRequest input : inputs) {
      write(out, input.source().name());
      write(out, input.source().path().map(Path::toString).orElse(""));
      write(out, input.source().text());
      write(out, input.options());
      write(out, input.workingDirectory().toString());
      write(out, input.headers());
      if (input.storedFiles() == null) {
        write(out, ABSENT);
      } else {
        write(out, input.storedFiles());
      }
    }
    write(out, checksum(out.toByteArray(), out.size()));
    return out.toByteArray();
  }

  /** Reads a binary, or fails with {@code CL_INVALID_BINARY}. */
  public static ProgramBinary decode(byte[] bytes) {
    if (!Arrays.equals(SIGNATURE, Arrays.copyOf(bytes, SIGNATURE.length))) {
      throw ErrorCode.INVALID_BINARY.because(
          "the binary was not made by cldb; let the host build from source, for instance by"
              + " clearing its cache");
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      int version = in.position(SIGNATURE.length).getInt();
      if (version != FORMAT_VERSION) {
        throw ErrorCode.INVALID_BINARY.because(
            "the binary has format " + version + ", and this cldb reads format " + FORMAT_VERSION);
      }
      Product product = Product.valueOf(text(in));
      List<CompileRequest> inputs = new ArrayList<>();
      for (int count = in.getInt(); count > 0; count--) {
        inputs.add(input(in));
      }
      if (checksum(bytes, in.position()) != in.getInt() || inputs.isEmpty()) {
        throw damaged();
      }
      return new ProgramBinary(product, inputs);
    } catch (BufferUnderflowException | IllegalArgumentException _) {
      throw damaged();
    }
  }

  private static ClException damaged() {
    return ErrorCode.INVALID_BINARY.because("the binary is damaged or cut short");
  }

  private static CompileRequest input(ByteBuffer in) {
    String name = text(in);
    String path = HostPaths.restored(text(in));
    SourceFile source = new SourceFile(name, path.isEmpty() ? null : Path.of(path), text(in));
    String options = text(in);
    Path directory = Path.of(HostPaths.restored(text(in)));
    Map<String, String> headers = texts(in, in.getInt());
    int stored = in.getInt();
    return new CompileRequest(
        source, options, directory, headers, stored == ABSENT ? null : files(in, stored));
  }

  private static Map<String, String> files(ByteBuffer in, int count) {
    Map<String, String> files = new LinkedHashMap<>();
    texts(in, count).forEach((path, text) -> files.put(HostPaths.restored(path), text));
    return files;
  }

  private static Map<String, String> texts(ByteBuffer in, int count) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      texts.put(text(in), text(in));
    }
    return texts;
  }

  private static String text(ByteBuffer in) {
    int length = in.getInt();
    if (length < 0 || length > in.remaining()) {
      throw damaged();
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return ByteText.decode(bytes);
  }

  private static void write(ByteArrayOutputStream out, Map<String, String> texts) {
    write(out, texts.size());
    for (Map.Entry<String, String> entry : new TreeMap<>(texts).entrySet()) {
      write(out, entry.getKey());
      write(out, entry.getValue());
    }
  }

  private static void write(ByteArrayOutputStream out, String text) {
    byte[] bytes = ByteText.encode(text);
    write(out, bytes.length);
    out.writeBytes(bytes);
  }

  private static void write(ByteArrayOutputStream out, int number) {
    out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 sum = new CRC32();
    sum.update(bytes, 0, length);
    return (int) sum.getValue();
  }
}
