package cldb.debugger.value;

import cldb.debugger.StoppedLaunch;
import cldb.engine.builtins.image.Sampler;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.PointerType;
import java.util.Optional;

/** Writes pointers and handles by what they lead to, since their bits mean nothing to the user. */
final class PointerText {
  private PointerText() {}

  static String of(long pointer, PointerType type, FrameCursor frame) {
    if (pointer == Pointers.NULL) {
      return "NULL";
    }
    return frame
        .allocation(pointer)
        .map(allocation -> into(allocation, Pointers.offset(pointer), type.stride()))
        .orElse("0x" + Long.toHexString(pointer) + " (points to nothing)");
  }

  /** Why these bytes cannot be read, if they cannot. */
  static Optional<String> whyUnreadable(long pointer, long size, FrameCursor frame) {
    Allocation allocation = frame.allocation(pointer).orElse(null);
    if (allocation == null) {
      return Optional.of(
          Pointers.isNull(pointer) ? "the pointer is null" : "the pointer points to nothing");
    }
    long offset = Pointers.offset(pointer);
    return allocation.contains(offset, size)
        ? Optional.empty()
        : Optional.of(
            "bytes %d..%d are outside %s, which has %s"
                .formatted(
                    offset,
                    offset + size - 1,
                    allocation.describe(),
                    NumberText.bytes(allocation.size())));
  }

  static String ofImage(long handle, FrameCursor frame) {
    Image image = frame.allocation(handle).map(Allocation::image).orElse(null);
    if (image == null) {
      return "no image";
    }
    StoppedLaunch.Picture picture = LaunchMemory.picture(image);
    return "%d x %d%s, %s, %s (%s)"
        .formatted(
            image.width(),
            image.height(),
            image.depth() > 1 ? " x " + image.depth() : "",
            picture.channelOrder(),
            picture.channelType(),
            NumberText.bytes(image.pixels().size()));
  }

  static String ofSampler(long flags) {
    Sampler sampler = Sampler.of((int) flags);
    return "CLK_NORMALIZED_COORDS_%s | CLK_ADDRESS_%s | CLK_FILTER_%s"
        .formatted(sampler.normalized() ? "TRUE" : "FALSE", sampler.addressing(), sampler.filter());
  }

  private static String into(Allocation allocation, long offset, long stride) {
    String name = allocation.name();
    boolean isList = allocation.isArgument() || allocation.type() instanceof ArrayType;
    boolean countsElements = isList && stride > 0 && offset % stride == 0;
    String where =
        offset == 0
            ? (isList ? name : "&" + name)
            : countsElements
                ? name + " + " + offset / stride
                : name + " + " + NumberText.bytes(offset);
    return "%s (%s%s)"
        .formatted(
            where.replace("+ -", "- "),
            allocation.contains(offset, 0) ? "" : "outside its ",
            NumberText.bytes(allocation.size()));
  }
}
