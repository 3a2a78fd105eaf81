package cldb.debugger;

import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ChannelType;
import cldb.engine.fault.WorkItemId;
import cldb.frontend.profile.Profile;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.platform.log.LoggedArgument;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The launch that a stop is in: its range, its memory, and its other work-items. */
public interface StoppedLaunch {
  /** The NDRange. Each list has an entry for each of its one to three dimensions. */
  record Range(List<Long> offset, List<Long> globalSize, List<Long> localSize) {}

  /** A buffer, image or local array. */
  record Buffer(
      String name,
      String addressSpace,
      Type element,
      long address,
      long bytes,
      @Nullable Picture picture) {}

  /** The shape of an image. Order and type are names such as CL_RGBA and CL_UNORM_INT8. */
  record Picture(
      long width, long height, long depth, long rowPitch, String channelOrder, String channelType) {
    public static Picture of(LoggedArgument.Pixels image) {
      return new Picture(
          image.width(),
          image.height(),
          image.depth(),
          image.rowPitch(),
          Arrays.stream(ChannelOrder.values())
              .filter(order -> order.code() == image.channelOrder())
              .map(order -> "CL_" + order)
              .findFirst()
              .orElseThrow(),
          Arrays.stream(ChannelType.values())
              .filter(type -> type.code() == image.channelType())
              .map(type -> "CL_" + type)
              .findFirst()
              .orElseThrow());
    }
  }

  /** A row of {@link #across}. The value is null where the work-item never comes here. */
  record Row(WorkItemId workItem, @Nullable String value) {}

  /** Takes the results of {@link #survey}, by global id less the offset. */
  interface Samples {
    /** The work-item came here, and the expression had these bits, as a register holds them. */
    void value(long x, long y, long z, ScalarType type, long bits);

    /** The work-item faulted, here or elsewhere. */
    void fault(long x, long y, long z);
  }

  String kernel();

  /** Counts the run's launches from 1. */
  long number();

  Range range();

  /** The device that the engine plays. */
  Profile profile();

  /** How many values the user has set at this stop. */
  int edits();

  List<Buffer> buffers();

  /** Up to {@code count} bytes: fewer where the allocation ends, and none outside any. */
  byte[] read(long address, int count);

  /** Whether memory has these bytes, of which there are some. */
  boolean holds(long address, MemorySegment bytes);

  /** Changes memory from this moment on. All the bytes must lie inside one allocation. */
  void write(long address, byte[] bytes);

  /** Bytes of memory, as something to watch or to find the {@link Motion.Writer} of. */
  DataPlace place(long address, long bytes);

  /** As {@link #place}, but named and shown as an element, if the bytes are one. */
  DataPlace element(long address, long bytes);

  /** An expression in each work-item of this group, at a frame's line and on the same visit. */
  List<Row> across(String expression, CallFrame frame, Task task);

  /** The way back to the last store to a place, if this launch has made one so far. */
  Optional<Motion> toWriter(DataPlace place, Task task);

  /** As {@link #across}, for a scalar over the whole range. Use "1" to see who comes here. */
  void survey(String expression, CallFrame frame, Samples samples, Task task);

  /** Saves the launch as it began in a new folder under {@code folder}; returns its launch file. */
  Path capture(Path folder, Task task);
}
