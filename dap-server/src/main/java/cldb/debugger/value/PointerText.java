package cldb.debugger.value;

import cldb.debugger.StoppedLaunch;
import cldb.engine.builtins.image.Sampler;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;
import cldb.engine.memory.Pointers;
import cldb.frontend.source.Plural;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.platform.log.LoggedArgument;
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
        .map(allocation -> into(allocation, allocation.offsetOf(pointer), type))
        .orElseGet(() -> "0x" + Long.toHexString(pointer) + " (" + stray(pointer, frame) + ")");
  }

  private static String stray(long pointer, FrameCursor frame) {
    return frame
        .access()
        .program()
        .program()
        .ids()
        .describeAbsent(pointer)
        .map(absent -> "points into " + absent)
        .orElse("points to nothing");
  }

  /** Why these bytes cannot be read, if they cannot. */
  static Optional<String> whyUnreadable(long pointer, long size, FrameCursor frame) {
    Allocation allocation = frame.allocation(pointer).orElse(null);
    if (allocation == null) {
      return Optional.of(
          Pointers.isNull(pointer)
              ? "the pointer is null"
              : "the pointer " + stray(pointer, frame));
    }
    long offset = allocation.offsetOf(pointer);
    return allocation.contains(offset, size)
        ? Optional.empty()
        : Optional.of(
            "bytes %d..%d are outside %s, which has %s"
                .formatted(
                    offset,
                    offset + size - 1,
                    allocation.describe(),
                    Plural.bytes(allocation.size())));
  }

  static String ofImage(long handle, FrameCursor frame) {
    Image image = frame.allocation(handle).map(Allocation::image).orElse(null);
    if (image == null) {
      return "no image";
    }
    StoppedLaunch.Picture picture = StoppedLaunch.Picture.of(LoggedArgument.Pixels.of(image));
    return "%d x %d%s, %s, %s (%s)"
        .formatted(
            image.width(),
            image.height(),
            image.depth() > 1 ? " x " + image.depth() : "",
            picture.channelOrder(),
            picture.channelType(),
            Plural.bytes(image.pixels().size()));
  }

  static String ofSampler(long flags) {
    Sampler sampler = Sampler.of((int) flags);
    return "CLK_NORMALIZED_COORDS_%s | CLK_ADDRESS_%s | CLK_FILTER_%s"
        .formatted(sampler.normalized() ? "TRUE" : "FALSE", sampler.addressing(), sampler.filter());
  }

  private static String into(Allocation allocation, long offset, PointerType type) {
    return "%s (%s%s)"
        .formatted(
            where(allocation, offset, type).replace("+ -", "- "),
            allocation.contains(offset, 0) ? "" : "outside its ",
            Plural.bytes(allocation.size()));
  }

  /** As C would say it, such as {@code out + 2} or {@code &rays[3].origin}, or else in bytes. */
  private static String where(Allocation allocation, long offset, PointerType type) {
    String name = allocation.name();
    Type whole = allocation.isArgument() ? new ArrayType(allocation.type(), 0) : allocation.type();
    if (whole instanceof ArrayType array
        && type.stride() > 0
        && array.element().size() == type.stride()
        && offset % type.stride() == 0) {
      return offset == 0 ? name : name + " + " + offset / type.stride();
    }

    String start = whole instanceof ArrayType ? name : "&" + name;
    return partAt(whole, offset, type.pointee())
        .map(part -> "&" + name + part)
        .orElse(offset == 0 ? start : name + " + " + Plural.bytes(offset));
  }

  /** The indexes and members that lead from a whole to its part of the wanted type. */
  private static Optional<String> partAt(Type whole, long offset, Type wanted) {
    if (offset == 0 && whole.equals(wanted)) {
      return Optional.of("");
    }
    return switch (whole) {
      case ArrayType(Type element, long _) when element.size() > 0 ->
          partAt(element, Math.floorMod(offset, element.size()), wanted)
              .map(rest -> "[" + Math.floorDiv(offset, element.size()) + "]" + rest);
      case StructType struct ->
          struct.fields().stream()
              .filter(field -> offset >= field.offset())
              .filter(field -> offset < field.offset() + field.type().size())
              .flatMap(
                  field ->
                      partAt(field.type(), offset - field.offset(), wanted)
                          .map(rest -> (field.name().isEmpty() ? "" : "." + field.name()) + rest)
                          .stream())
              .findFirst();
      default -> Optional.empty();
    };
  }
}
