package cldb.platform.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cldb.frontend.types.ScalarType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The start of a NumPy array file, in versions 1 to 3 of that format.
 *
 * @param length the bytes before the data
 */
record NpyHeader(Dtype dtype, boolean isColumnMajor, List<Long> shape, int length) {

  private static final byte[] MAGIC = "\u0093NUMPY".getBytes(ISO_8859_1);
  private static final int MAX_TEXT_BYTES = 1 << 20;
  private static final int ALIGNMENT = 64;
  private static final Pattern DESCRIPTION = Pattern.compile("'descr': *");
  private static final Pattern SHAPE = Pattern.compile("'shape': *\\(([\\dL, ]{0,1000})\\)");

  static NpyHeader read(InputStream in) throws IOException {
    byte[] start = in.readNBytes(MAGIC.length + 2);
    if (start.length < MAGIC.length + 2
        || !Arrays.equals(start, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      throw new IOException("it is not a NumPy array file; write it with numpy.save");
    }
    int version = start[MAGIC.length];
    if (version < 1 || version > 3) {
      throw new IOException("it has version " + version + " of NumPy's format, and not 1 to 3");
    }
    int sizeBytes = version == 1 ? Short.BYTES : Integer.BYTES;
    byte[] size = Arrays.copyOf(in.readNBytes(sizeBytes), Integer.BYTES);
    int textBytes = ByteBuffer.wrap(size).order(ByteOrder.LITTLE_ENDIAN).getInt();
    byte[] text = in.readNBytes(Math.clamp(textBytes, 0, MAX_TEXT_BYTES));
    if (text.length != textBytes) {
      throw damaged();
    }
    return parse(
        new String(text, ISO_8859_1).replace('"', '\''), start.length + sizeBytes + textBytes);
  }

  /** Returns the header of an array in row-major order. */
  static byte[] write(String description, List<Long> shape) {
    String sizes = shape.stream().map(size -> size + ", ").collect(Collectors.joining());
    String text =
        "{'descr': " + description + ", 'fortran_order': False, 'shape': (" + sizes + "), }";
    boolean isLong = text.length() > Short.MAX_VALUE;
    int before = MAGIC.length + 2 + (isLong ? Integer.BYTES : Short.BYTES);
    text += " ".repeat(Math.floorMod(-(before + text.length() + 1), ALIGNMENT)) + "\n";
    var header = ByteBuffer.allocate(before + text.length()).order(ByteOrder.LITTLE_ENDIAN);
    header.put(MAGIC).put((byte) (isLong ? 2 : 1)).put((byte) 0);
    if (isLong) {
      header.putInt(text.length());
    } else {
      header.putShort((short) text.length());
    }
    return header.put(text.getBytes(ISO_8859_1)).array();
  }

  /** Returns NumPy's name for a scalar, in quotes. */
  static String describe(ScalarType scalar) {
    char kind = scalar.isFloating() ? 'f' : scalar.isSigned() ? 'i' : 'u';
    return "'" + (scalar.size() == 1 ? '|' : '<') + kind + scalar.size() + "'";
  }

  long items() throws IOException {
    try {
      return shape.stream().reduce(1L, Math::multiplyExact);
    } catch (ArithmeticException _) {
      throw damaged();
    }
  }

  private static NpyHeader parse(String text, int length) throws IOException {
    Matcher description = DESCRIPTION.matcher(text);
    Matcher sizes = SHAPE.matcher(text);
    if (!description.find() || !sizes.find() || sizes.group(1).matches(".*\\d{19}.*")) {
      throw damaged();
    }
    List<Long> shape =
        Pattern.compile("\\d+")
            .matcher(sizes.group(1))
            .results()
            .map(size -> Long.valueOf(size.group()))
            .toList();
    boolean isColumnMajor = Pattern.compile("'fortran_order': *True").matcher(text).find();
    return new NpyHeader(
        Dtype.parse(text.substring(description.end())), isColumnMajor, shape, length);
  }

  static IOException damaged() {
    return new IOException("its NumPy header is damaged");
  }
}
