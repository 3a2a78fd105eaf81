package cldb.platform.launchfile;

import cldb.engine.memory.NdRange;
import cldb.platform.data.Elements;
import cldb.platform.data.NpyWriter;
import cldb.platform.data.Pictures;
import cldb.platform.data.PngFile;
import cldb.platform.data.RawFile;
import cldb.platform.files.AtomicFile;
import cldb.platform.files.FileContent;
import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** {@code print} and {@code save}. What cannot be saved is refused before the launch runs. */
final class Outputs {
  private static final int PIECE_CHARACTERS = 1 << 16;

  private Outputs() {}

  /** Notes a buffer's outputs. {@code inputShape} is that of the file it came from, or empty. */
  static void ofBuffer(
      Attribute buffer,
      String name,
      Elements elements,
      List<Long> inputShape,
      ArgumentBinding binding) {
    Attribute stated = buffer.member("shape");
    List<Long> axes =
        stated == null
            ? inputShape
            : stated.elements().stream().map(size -> size.integer(1)).toList();
    // The last axis of a shape may count the numbers in an element.
    List<Long> shape =
        axes.size() > 1 && product(axes) != elements.count()
            ? axes.subList(0, axes.size() - 1)
            : axes;
    boolean fits = !shape.isEmpty() && product(shape) == elements.count();
    if (stated != null && !(fits && (shape.equals(axes) || product(axes) == elements.numbers()))) {
      throw stated.error(
          "this does not multiply to the buffer's " + elements.count() + " elements");
    }
    add(
        buffer,
        name,
        elements,
        fits ? shape : List.of(elements.count()),
        () -> picture(buffer, elements, fits ? shape : List.of(), binding.range),
        binding);
  }

  static void add(
      Attribute memory,
      String name,
      Elements elements,
      List<Long> shape,
      Supplier<FileContent> picture,
      ArgumentBinding binding) {
    if (memory.optional("print").map(Attribute::flag).orElse(false)) {
      binding.outputs.add(
          (out, _) ->
              print(elements.count(), i -> name + "[" + i + "] = " + elements.text(i), out));
    }
    Attribute save = memory.member("save");
    if (save == null) {
      return;
    }
    Path path = save.file();
    FileContent content;
    if (InputFiles.hasExtension(path, ".png")) {
      content = picture.get();
    } else if (InputFiles.hasExtension(path, ".npy")) {
      content = out -> NpyWriter.write(elements, shape, out);
    } else {
      content = out -> RawFile.write(elements.memory(), out);
    }
    binding.outputs.add(
        (_, saved) -> {
          try {
            AtomicFile.write(path, content);
            saved.accept(path.toAbsolutePath().normalize());
          } catch (IOException e) {
            throw save.error("cannot write " + path + ": " + FileErrors.reason(e));
          }
        });
  }

  static void print(long count, LongFunction<String> line, Consumer<String> out) {
    var piece = new StringBuilder();
    for (long i = 0; i < count; i++) {
      piece.append(line.apply(i)).append('\n');
      if (piece.length() >= PIECE_CHARACTERS || i == count - 1) {
        out.accept(piece.toString());
        piece.setLength(0);
      }
    }
  }

  private static FileContent picture(
      Attribute buffer, Elements elements, List<Long> shape, NdRange range) {
    boolean isShaped = shape.size() > 1;
    long height = isShaped ? shape.get(0) : range.globalSize(1);
    long width = isShaped ? shape.get(1) : range.globalSize(0);
    long channels = elements.numbers() / (width * height);
    if ((!isShaped && range.dimensions() != 2)
        || channels < 1
        || channels > 4
        || elements.numbers() % (width * height) != 0
        || Math.max(width, height) > PngFile.MAX_SIDE) {
      throw buffer.error(
          "to save a picture, give \"shape\": [height, width], with one to four numbers a pixel");
    }
    return out -> Pictures.writeBuffer(elements, (int) width, (int) height, out);
  }

  private static long product(List<Long> sizes) {
    return sizes.stream().reduce(1L, BufferArguments::bytesOf);
  }
}
