package cldb.platform.trace;

import cldb.platform.stack.HostStack;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** Some calls in a row, compressed. Hosts repeat themselves, so each takes only a few bytes. */
final class PackedCalls {
  private static final int NUMBER = 0;
  private static final int TEXT = 1;
  private static final int LIST = 2;
  private static final int SHARED = 3;

  /** Longer text might not fit {@link DataOutputStream#writeUTF}. */
  private static final int LONGEST_TEXT = 0xFFFF / 3;

  private final int count;
  private final long lowestNumber;
  private final long highestNumber;
  private final boolean hasFailure;

  /** Stacks and lists of parameters, which many calls have in common. */
  private final List<Object> shared = new ArrayList<>();

  private final byte[] bytes;

  PackedCalls(List<TracedCall> calls) {
    var numbers = calls.stream().mapToLong(TracedCall::number).summaryStatistics();
    count = calls.size();
    lowestNumber = numbers.getMin();
    highestNumber = numbers.getMax();
    hasFailure = calls.stream().anyMatch(TracedCall::failed);
    var packed = new ByteArrayOutputStream();
    var deflater = new Deflater(Deflater.BEST_SPEED);
    try (var out =
        new DataOutputStream(
            new BufferedOutputStream(new DeflaterOutputStream(packed, deflater)))) {
      var writer = new Writer(out);
      for (TracedCall call : calls) {
        writer.write(call);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    bytes = packed.toByteArray();
  }

  boolean hasFailure() {
    return hasFailure;
  }

  boolean mayHold(long number) {
    return lowestNumber <= number && number <= highestNumber;
  }

  List<TracedCall> unpack() {
    try (var inflated = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
      var in = new DataInputStream(new ByteArrayInputStream(inflated.readAllBytes()));
      List<TracedCall> calls = new ArrayList<>(count);
      while (calls.size() < count) {
        calls.add(readCall(in));
      }
      return calls;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @SuppressWarnings("unchecked") // each part comes back as it was written
  private TracedCall readCall(DataInputStream in) throws IOException {
    return new TracedCall(
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readUTF(),
        (List<String>) readValue(in),
        (List<Object>) readValue(in),
        in.readUTF(),
        in.readBoolean() ? in.readUTF() : null,
        in.readLong(),
        (HostStack) readValue(in));
  }

  private Object readValue(DataInputStream in) throws IOException {
    return switch (in.readByte()) {
      case NUMBER -> in.readLong();
      case TEXT -> in.readUTF();
      case LIST -> {
        Object[] elements = new Object[in.readInt()];
        for (int i = 0; i < elements.length; i++) {
          elements[i] = readValue(in);
        }
        yield List.of(elements);
      }
      default -> shared.get(in.readInt());
    };
  }

  private final class Writer {
    private final DataOutputStream out;
    private final IdentityHashMap<Object, Integer> places = new IdentityHashMap<>();

    Writer(DataOutputStream out) {
      this.out = out;
    }

    void write(TracedCall call) throws IOException {
      out.writeLong(call.number());
      out.writeLong(call.process());
      out.writeLong(call.thread());
      out.writeUTF(call.call());
      writeShared(call.parameters());
      writeValue(call.values());
      out.writeUTF(call.result());
      out.writeBoolean(call.returned() != null);
      if (call.returned() != null) {
        out.writeUTF(call.returned());
      }
      out.writeLong(call.durationNs());
      writeShared(call.stack());
    }

    private void writeValue(Object value) throws IOException {
      switch (value) {
        case Long number -> {
          out.writeByte(NUMBER);
          out.writeLong(number);
        }
        case String text when text.length() <= LONGEST_TEXT -> {
          out.writeByte(TEXT);
          out.writeUTF(text);
        }
        case List<?> list -> {
          out.writeByte(LIST);
          out.writeInt(list.size());
          for (Object element : list) {
            writeValue(element);
          }
        }
        default -> writeShared(value);
      }
    }

    private void writeShared(Object value) throws IOException {
      int place = places.computeIfAbsent(value, _ -> shared.size());
      if (place == shared.size()) {
        shared.add(value);
      }
      out.writeByte(SHARED);
      out.writeInt(place);
    }
  }
}
