package cldb.platform.data;

import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads a NumPy array into elements of any type, converting numbers where nothing is lost. */
public final class NpyFile {
  private final Path path;
  private final NpyHeader header;
  private final long items;
  private final long dataBytes;

  /** Reads the header alone. */
  public NpyFile(Path path) throws IOException {
    this.path = path;
    try (InputStream in = Files.newInputStream(path)) {
      header = NpyHeader.read(in);
    }
    items = header.items();
    dataBytes = Files.size(path) - header.length();
    long itemBytes = header.dtype().size();
    if (items == 0 || itemBytes == 0) {
      throw new IOException("its array is empty");
    }
    if (dataBytes / itemBytes < items) {
      throw new IOException(
          "it is cut short: " + dataBytes + " bytes cannot hold the shape " + header.shape());
    }
  }

  public List<Long> shape() {
    return header.shape();
  }

  /** Returns the type of the file's numbers, or nothing if it holds records. */
  public Optional<ScalarType> scalar() {
    return header.dtype() instanceof Dtype.Numbers numbers
        ? Optional.of(numbers.scalar())
        : Optional.empty();
  }

  /** Returns how many elements of a type the array makes. */
  public long count(Type type) throws IOException {
    if (scalar().isEmpty()) {
      // Records that do not fit are refused before any memory is taken for them.
      NpyRecords.conversion(header.dtype(), type);
      return items;
    }
    long each = numbersInFile(type);
    if (each == 0 || numbers() % each != 0) {
      throw new IOException(
          "its %d numbers are not a whole number of %s".formatted(numbers(), type));
    }
    return numbers() / each;
  }

  /** Fills as many elements as {@link #count} gave. */
  public void readInto(Elements target) throws IOException {
    try (FileChannel channel = FileChannel.open(path);
        Arena arena = Arena.ofConfined()) {
      MemorySegment data =
          channel.map(FileChannel.MapMode.READ_ONLY, header.length(), dataBytes, arena);
      if (header.dtype() instanceof Dtype.Numbers numbers) {
        readNumbers(numbers, data, target);
        return;
      }
      var conversion = NpyRecords.conversion(header.dtype(), target.type());
      for (long item = 0; item < items; item++) {
        conversion.apply(
            data,
            stored(item) * header.dtype().size(),
            target.memory(),
            item * target.type().size());
      }
    }
  }

  private void readNumbers(Dtype.Numbers numbers, MemorySegment data, Elements target)
      throws IOException {
    ScalarType scalar = numbers.scalar();
    long inFile = numbersInFile(target.type());
    if (!numbers.isBigEndian()
        && !header.isColumnMajor()
        && target.layout().uniformType().equals(Optional.of(scalar))
        && inFile * scalar.size() == target.type().size()) {
      target.memory().copyFrom(data.asSlice(0, numbers() * scalar.size()));
      return;
    }
    long perElement = target.layout().count();
    long perItem = numbers.count();
    for (long n = 0; n < target.numbers(); n++) {
      long index = n / perElement * inFile + n % perElement;
      long position = stored(index / perItem) * perItem + index % perItem;
      long bits = numbers.load(data, position * scalar.size());
      target.set(n, convert(bits, scalar, target.typeOf(n), () -> "its number " + index));
    }
  }

  private long numbers() {
    return items * (header.dtype() instanceof Dtype.Numbers numbers ? numbers.count() : 1);
  }

  /** Rows of four give a 3-vector its padding too, as they would through OpenCL itself. */
  private long numbersInFile(Type type) {
    boolean isPadded = type.components() == 3 && shape().size() > 1 && shape().getLast() == 4;
    return isPadded ? 4 : new NumberLayout(type).count();
  }

  /** Where the item with this row-major index is stored. */
  private long stored(long index) {
    if (!header.isColumnMajor()) {
      return index;
    }
    long rest = index;
    long position = 0;
    for (long size : shape().reversed()) {
      position = position * size + rest % size;
      rest /= size;
    }
    return position;
  }

  static long convert(long bits, ScalarType from, ScalarType to, Supplier<String> what)
      throws IOException {
    if (from == to) {
      return bits;
    }
    double real = Scalars.toReal(from, bits);
    if (to.isFloating()) {
      long rounded = Scalars.fromReal(to, real);
      if (Double.isFinite(real) == Double.isFinite(Scalars.toReal(to, rounded))) {
        return rounded;
      }
    } else {
      long whole = from.isInteger() ? bits : (long) real;
      boolean isExact = from.isInteger() || ((double) whole == real && real < 0x1p63);
      if (isExact && to.wrap(whole) == whole && (real < 0) == (Scalars.toReal(to, whole) < 0)) {
        return whole;
      }
    }
    throw new IOException(
        "%s is %s, which does not fit in %s".formatted(what.get(), Scalars.text(from, bits), to));
  }
}
