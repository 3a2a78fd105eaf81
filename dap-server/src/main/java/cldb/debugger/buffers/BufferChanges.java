package cldb.debugger.buffers;

import cldb.debugger.BufferCopies;
import cldb.debugger.DebugException;
import cldb.debugger.Stop;
import cldb.debugger.StoppedLaunch.Buffer;
import cldb.platform.data.Elements;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Lists the elements of a launch's buffers that differ from those at the stop before. */
public final class BufferChanges {
  private static final int LISTED_OF_EACH = 10;
  private static final int LISTED_OF_ONE = 100;

  private BufferChanges() {}

  /** Of the buffer with this name, or if that is empty, of all that have been copied. */
  public static String list(Stop stop, BufferCopies copies, String name) {
    List<Buffer> buffers = stop.launch().buffers();
    if (buffers.isEmpty()) {
      throw new DebugException("this launch has no buffers");
    }
    if (name.isEmpty()) {
      return buffers.stream()
          .map(
              buffer ->
                  copies.isKnown(stop, buffer)
                      ? describe(buffer, copies.read(stop, buffer), LISTED_OF_EACH)
                      : buffer.name() + ": not copied at the last stop")
          .collect(Collectors.joining("\n"));
    }
    for (Buffer buffer : buffers) {
      if (buffer.name().equals(name)) {
        return describe(buffer, copies.read(stop, buffer), LISTED_OF_ONE);
      }
    }
    List<String> names = buffers.stream().map(Buffer::name).toList();
    throw new DebugException(
        "this launch has no buffer '" + name + "'; it has " + String.join(", ", names));
  }

  private static String describe(Buffer buffer, BufferCopies.Contents contents, int mostListed) {
    MemorySegment old = contents.before();
    if (old == null) {
      return buffer.name()
          + ": not copied at the last stop; the next stop will compare with this one";
    }
    var now = new Elements(buffer.element(), contents.now());
    var before = new Elements(buffer.element(), old);
    long size = now.type().size();
    var lines = new StringJoiner("\n  ", "\n  ", "").setEmptyValue("");
    long changed = 0;
    for (long i = 0; i < now.count(); i++) {
      if (contents.changed(i * size, size) && changed++ < mostListed) {
        lines.add("%s[%d] = %s, was %s".formatted(buffer.name(), i, now.text(i), before.text(i)));
      }
    }
    return "%s: %d of %s%d %s changed%s%s"
        .formatted(
            buffer.name(),
            changed,
            old.byteSize() < buffer.bytes() ? "the first " : "",
            now.count(),
            buffer.picture() == null ? "elements" : "bytes",
            changed > mostListed ? "; the first " + mostListed + ":" : "",
            lines);
  }
}
