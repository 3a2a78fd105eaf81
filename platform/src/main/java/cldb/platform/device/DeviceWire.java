package cldb.platform.device;

import cldb.frontend.source.ByteText;
import cldb.platform.data.RawFile;
import cldb.platform.executor.DeviceArgument;
import cldb.platform.executor.DeviceImageShape;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.Region;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One connection between cldb and a device's process, which carries the values of the executor's
 * interfaces. Both ends are the same build, so the format needs no version.
 */
final class DeviceWire {
  /** How one end names the device's programs, kernels and memory. */
  interface Handles {
    int idOf(Object object);

    @Nullable Object objectOf(int id);
  }

  private enum Tag {
    NULL,
    BOOLEAN,
    INT,
    LONG,
    TEXT,
    PATH,
    BYTES,
    INTS,
    LONGS,
    LIST,
    MAP,
    VALUE,
    MEMORY,
    LOCAL,
    SAMPLER,
    IMAGE_SHAPE,
    REGION,
    HANDLE
  }

  private static final Tag[] TAGS = Tag.values();

  private final DataInputStream in;
  private final DataOutputStream out;
  private final Handles handles;

  DeviceWire(ByteChannel channel, Handles handles) {
    this.in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    this.out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
    this.handles = handles;
  }

  /** Sends values, and then the bytes of some memory, which may be empty. */
  void send(List<@Nullable Object> values, MemorySegment bulk) throws IOException {
    write(values);
    RawFile.write(bulk, out);
    out.flush();
  }

  WireValues receive() throws IOException {
    in.readByte();
    return new WireValues(readParts());
  }

  void receiveBulk(MemorySegment into) throws IOException {
    RawFile.read(in, into);
  }

  private void write(@Nullable Object value) throws IOException {
    switch (value) {
      case null -> writeParts(Tag.NULL);
      case Boolean truth -> writeNumber(Tag.BOOLEAN, truth ? 1 : 0);
      case Integer number -> writeNumber(Tag.INT, number);
      case Long number -> writeNumber(Tag.LONG, number);
      case String text -> writeBytes(Tag.TEXT, ByteText.encode(text));
      case byte[] bytes -> writeBytes(Tag.BYTES, bytes);
      case Path path -> writeParts(Tag.PATH, path.toString());
      case int[] numbers -> writeParts(Tag.INTS, Arrays.stream(numbers).boxed().toArray());
      case long[] numbers -> {
        writeNumber(Tag.LONGS, numbers.length);
        for (long number : numbers) {
          out.writeLong(number);
        }
      }
      case List<?> list -> writeParts(Tag.LIST, list.toArray());
      case Map<?, ?> map ->
          writeParts(Tag.MAP, List.copyOf(map.keySet()), List.copyOf(map.values()));
      case DeviceArgument.Value(var bytes) -> writeBytes(Tag.VALUE, bytes);
      case DeviceArgument.Memory(var memory) -> writeParts(Tag.MEMORY, memory);
      case DeviceArgument.Local(long size) -> writeNumber(Tag.LOCAL, size);
      case DeviceArgument.Sampler(boolean normalized, int addressing, int filter) ->
          writeParts(Tag.SAMPLER, normalized, addressing, filter);
      case DeviceImageShape s ->
          writeParts(
              Tag.IMAGE_SHAPE,
              new int[] {s.type(), s.channelOrder(), s.channelType()},
              new long[] {s.width(), s.height(), s.depth(), s.arraySize()},
              s.buffer());
      case Region r ->
          writeParts(
              Tag.REGION,
              (Object)
                  new long[] {
                    r.x(),
                    r.y(),
                    r.z(),
                    r.width(),
                    r.rows(),
                    r.slices(),
                    r.rowPitch(),
                    r.slicePitch()
                  });
      default -> writeNumber(Tag.HANDLE, handles.idOf(value));
    }
  }

  private @Nullable Object read() throws IOException {
    Tag tag = TAGS[in.readByte()];
    return switch (tag) {
      case BOOLEAN -> in.readLong() != 0;
      case INT -> (int) in.readLong();
      case LONG -> in.readLong();
      case LONGS -> readLongs();
      case LOCAL -> new DeviceArgument.Local(in.readLong());
      case HANDLE -> handles.objectOf((int) in.readLong());
      case TEXT -> ByteText.decode(in.readNBytes(in.readInt()));
      case BYTES -> in.readNBytes(in.readInt());
      case VALUE -> new DeviceArgument.Value(in.readNBytes(in.readInt()));
      default -> assemble(tag, readParts());
    };
  }

  @SuppressWarnings("NullAway") // Only the parts that write() lets be null are.
  private static @Nullable Object assemble(Tag tag, List<@Nullable Object> parts) {
    return switch (tag) {
      case PATH -> Path.of((String) parts.get(0));
      case INTS -> parts.stream().mapToInt(part -> (int) part).toArray();
      case LIST -> parts;
      case MAP -> zip((List<?>) parts.get(0), (List<?>) parts.get(1));
      case MEMORY -> new DeviceArgument.Memory((DeviceMemory) parts.get(0));
      case SAMPLER ->
          new DeviceArgument.Sampler(
              (boolean) parts.get(0), (int) parts.get(1), (int) parts.get(2));
      case IMAGE_SHAPE ->
          shape((int[]) parts.get(0), (long[]) parts.get(1), (DeviceMemory) parts.get(2));
      case REGION -> region((long[]) parts.get(0));
      default -> null;
    };
  }

  private static DeviceImageShape shape(int[] kind, long[] size, @Nullable DeviceMemory buffer) {
    return new DeviceImageShape(
        kind[0], kind[1], kind[2], size[0], size[1], size[2], size[3], buffer);
  }

  private static Region region(long[] n) {
    return new Region(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]);
  }

  private static Map<Object, Object> zip(List<?> keys, List<?> values) {
    var map = new LinkedHashMap<Object, Object>();
    for (int i = 0; i < keys.size(); i++) {
      map.put(keys.get(i), values.get(i));
    }
    return map;
  }

  private void writeNumber(Tag tag, long number) throws IOException {
    out.writeByte(tag.ordinal());
    out.writeLong(number);
  }

  private void writeBytes(Tag tag, byte[] bytes) throws IOException {
    out.writeByte(tag.ordinal());
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private void writeParts(Tag tag, @Nullable Object... parts) throws IOException {
    out.writeByte(tag.ordinal());
    out.writeInt(parts.length);
    for (Object part : parts) {
      write(part);
    }
  }

  private long[] readLongs() throws IOException {
    long[] numbers = new long[(int) in.readLong()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = in.readLong();
    }
    return numbers;
  }

  private List<@Nullable Object> readParts() throws IOException {
    var parts = new ArrayList<@Nullable Object>();
    for (int left = in.readInt(); left > 0; left--) {
      parts.add(read());
    }
    return parts;
  }
}
