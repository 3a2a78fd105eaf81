package cldb.dap.views;

import cldb.dap.protocol.Router;
import cldb.debugger.RunBuffer;
import cldb.debugger.StoppedLaunch;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.platform.log.LoggedMemory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the viewer knows of a buffer or an image, apart from its bytes.
 *
 * @param numbers how its declaration reads it, unless it is an image
 */
record BufferShape(
    View view, Numbers numbers, boolean isStruct, StoppedLaunch.@Nullable Picture picture) {
  /**
   * As the editor is told.
   *
   * @param scalar with {@code channels}, what asks for the declared layout
   * @param parameters of a buffer of the run, those that it was last passed for
   */
  record View(
      String name,
      String type,
      long bytes,
      String scalar,
      int channels,
      @Nullable Long imageWidth,
      @Nullable List<String> parameters) {}

  static BufferShape of(StoppedLaunch.Buffer buffer) {
    return of(
        buffer.name(),
        buffer.addressSpace(),
        buffer.element(),
        buffer.bytes(),
        buffer.picture(),
        null);
  }

  static BufferShape of(RunBuffer buffer) {
    LoggedMemory memory = buffer.memory();
    return of(
        memory.name(),
        "global",
        buffer.element().representation(),
        memory.size(),
        buffer.picture(),
        buffer.parameters());
  }

  private static BufferShape of(
      String name,
      String space,
      Type element,
      long bytes,
      StoppedLaunch.@Nullable Picture picture,
      @Nullable List<String> parameters) {
    Numbers numbers = Numbers.of(element);
    if (picture != null) {
      String format = picture.channelOrder() + " " + picture.channelType();
      int channels = new ImageItems(picture).channels();
      var view = new View(name, format, bytes, "pixel", channels, picture.width(), parameters);
      return new BufferShape(view, numbers, false, picture);
    }
    boolean isStruct = element instanceof StructType || element instanceof ArrayType;
    var view =
        new View(
            name,
            space + " " + element,
            bytes,
            (isStruct ? element : numbers.type(0)).toString(),
            isStruct ? 1 : numbers.channels(),
            null,
            parameters);
    return new BufferShape(view, numbers, isStruct, null);
  }

  /** What the user chose. It is packed, unless it is just what the buffer declares. */
  ElementFormat layout(@Nullable String scalar, int channels) {
    if (picture != null) {
      return new ImageItems(picture);
    }
    boolean isDeclared = view.scalar().equals(scalar) && (isStruct || view.channels() == channels);
    return isDeclared ? numbers : Numbers.packed(Router.required(scalar, "scalar"), channels);
  }
}
