package cldb.platform.api;

import cldb.platform.spec.Bytes;
import cldb.platform.spec.DeviceTypes;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.MapFlags;
import cldb.platform.spec.MemoryFlags;
import cldb.platform.spec.QueueFlags;
import cldb.platform.spec.Words;
import cldb.platform.trace.TracedCall;
import cldb.platform.wire.Attachment;
import cldb.platform.wire.BadPointerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Describes a call for the trace, by the types that the table gives its parameters. */
final class Tracing {
  private static final int MAX_SHOWN_ELEMENTS = 16;
  private static final int MAX_SHOWN_TEXT = 4096;

  private Tracing() {}

  /** Looks at the arguments before the call changes or releases them. */
  static void begin(Call call) {
    Object[] shown = new Object[call.function.parameters.size()];
    for (int i = 0; i < shown.length; i++) {
      try {
        shown[i] = describe(call, i);
      } catch (BadPointerException _) {
        shown[i] = Words.address(call.get(i));
      }
    }
    call.shown = shown;
  }

  static TracedCall end(Call call, ErrorCode error, long durationNs) {
    String returned = null;
    if (call.function.returnsPointer) {
      returned = call.made != null ? call.made.toString() : Words.address(call.result);
    }
    return new TracedCall(
        call.number,
        call.client.host.pid(),
        call.caller.thread(),
        call.function.name,
        call.function.parameters,
        List.of(Objects.requireNonNull(call.shown)),
        error.toString(),
        returned,
        durationNs,
        call.stack);
  }

  private static Object describe(Call call, int index) {
    long word = call.get(index);
    return switch (call.function.types.get(index)) {
      case UINT, SIZE -> word >= 0 ? (Object) word : Long.toUnsignedString(word);
      case INT -> (long) (int) word;
      case BOOL -> word == 0 ? "CL_FALSE" : "CL_TRUE";
      case NAME -> "0x" + Long.toHexString(word);
      case HANDLE -> call.client.spell(word);
      case POINTER, BYTES -> Words.address(word);
      case TEXT ->
          word == 0
              ? "NULL"
              : Bytes.string(call.read(word, Math.min(call.caller.measure(word), MAX_SHOWN_TEXT)));
      case MEMFLAGS -> MemoryFlags.NAMES.spell(word);
      case MAPFLAGS -> MapFlags.NAMES.spell(word);
      case QUEUEFLAGS -> QueueFlags.NAMES.spell(word);
      case MIGRATIONFLAGS -> MapFlags.MIGRATION_NAMES.spell(word);
      case DEVICETYPE -> DeviceTypes.spell(word);
      case SIZES, HANDLES, TRIPLE -> word == 0 ? "NULL" : array(call, index);
    };
  }

  private static List<Object> array(Call call, int index) {
    long count = 3;
    for (Attachment attachment : call.function.attachments) {
      if (attachment.parameter() == index && attachment.counter() != Attachment.ONE_ELEMENT) {
        count = call.get(attachment.counter());
      }
    }
    boolean handles = call.function.types.get(index) == ParameterType.HANDLES;
    List<Object> elements = new ArrayList<>();
    for (long word :
        call.longs(call.function.parameters.get(index), Math.min(count, MAX_SHOWN_ELEMENTS))) {
      elements.add(handles ? call.client.spell(word) : (Object) word);
    }
    if (count > MAX_SHOWN_ELEMENTS) {
      elements.add("and " + (count - MAX_SHOWN_ELEMENTS) + " more");
    }
    return List.copyOf(elements);
  }
}
