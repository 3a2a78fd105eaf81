package cldb.platform.launchfile;

import cldb.frontend.types.Type;
import cldb.platform.data.Elements;
import cldb.platform.data.NpyFile;
import cldb.platform.data.NumberLayout;
import cldb.platform.data.Pictures;
import cldb.platform.data.PngFile;
import cldb.platform.data.RawFile;
import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code file}: a NumPy array, a picture or raw bytes. */
record FileContents(Attribute file, long size, List<Long> shape, Reader reader)
    implements InitialContents {
  private static final int MAX_CHANNELS = 4;

  interface Reader {
    void readInto(Elements target) throws IOException;
  }

  static FileContents of(Attribute memory, Attribute file, Type type) {
    Path path = file.file();
    try {
      if (InputFiles.hasExtension(path, ".png")) {
        return picture(memory, file, type);
      }
      if (InputFiles.hasExtension(path, ".npy")) {
        var array = new NpyFile(path);
        long bytes = BufferArguments.bytesOf(array.count(type), type.size());
        return new FileContents(file, bytes, array.shape(), array::readInto);
      }
      if (InputFiles.hasExtension(path, ".npz")) {
        throw new IOException("it is an archive of arrays; write one of them with numpy.save");
      }
      long bytes = Files.size(path);
      if (!Files.isRegularFile(path) || bytes == 0) {
        throw new IOException("it is empty, or not an ordinary file");
      }
      if (bytes % type.size() != 0 && memory.member("bytes") == null) {
        throw new IOException(
            "its %d raw bytes are not a whole number of %s, which has %d"
                .formatted(bytes, type, type.size()));
      }
      return new FileContents(file, bytes, List.of(), into -> RawFile.read(path, into.memory()));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  static LaunchFileException unreadable(Attribute file, IOException failure) {
    return file.error("cannot read " + file.file() + ": " + FileErrors.reason(failure));
  }

  @Override
  public Optional<Long> bytes() {
    return Optional.of(size);
  }

  @Override
  public void fill(Elements target) {
    InitialContents.checkFit(file, size, target);
    try {
      reader.readInto(target);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /** A vector or struct is a pixel; plain numbers are the file's samples, one after the other. */
  private static FileContents picture(Attribute memory, Attribute file, Type type)
      throws IOException {
    PngFile.Shape picture = PngFile.shapeOf(file.file());
    long pixels = (long) picture.width() * picture.height();
    long perElement = new NumberLayout(type).count();
    long channels =
        memory
            .optional("channels")
            .map(stated -> stated.integer(1))
            .orElse(perElement == 1 ? picture.channels() : Math.min(perElement, MAX_CHANNELS));
    if (channels > MAX_CHANNELS || perElement == 0 || pixels * channels % perElement != 0) {
      throw memory.error("pixels of " + channels + " channels do not fit elements of " + type);
    }
    return new FileContents(
        file,
        pixels * channels / perElement * type.size(),
        channels == 1
            ? List.of((long) picture.height(), (long) picture.width())
            : List.of((long) picture.height(), (long) picture.width(), channels),
        into -> Pictures.readBuffer(file.file(), (int) channels, into));
  }
}
