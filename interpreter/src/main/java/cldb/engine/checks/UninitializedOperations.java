package cldb.engine.checks;

import cldb.engine.builtins.image.ImageFormat;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import java.util.OptionalLong;

/** What the code of the check for uninitialized values calls. */
public final class UninitializedOperations {
  /** Stands for the struct in a copy of anything else. */
  static final int NO_STRUCT = -1;

  private UninitializedOperations() {}

  /** A group's first work-item takes the values out of local memory. */
  public static void begin(WorkItemContext item) {
    if (!item.rounds().opensGroup(item.localLinearId())) {
      return;
    }
    for (UnsetOrigins.LocalMemory memory : LaunchShadow.origins(item).localMemory()) {
      Allocation allocation = item.allocation(memory.pointer());
      if (allocation != null) {
        mark(item, memory.pointer(), allocation.size(), memory.origin());
      }
    }
  }

  public static void decide(WorkItemContext item, int origin) {
    if (origin != UnsetOrigins.INITIALIZED) {
      report(item, origin, "decides a branch");
    }
  }

  public static void address(WorkItemContext item, int origin) {
    if (origin != UnsetOrigins.INITIALIZED) {
      report(item, origin, "forms an address");
    }
  }

  public static void divide(WorkItemContext item, int origin) {
    if (origin != UnsetOrigins.INITIALIZED) {
      report(item, origin, "is a divisor");
    }
  }

  /** Takes the arguments of {@code Printf.printf}, after its format. */
  public static void print(WorkItemContext item, long words, int count) {
    int origin = originAt(item, words, (long) count * Long.BYTES);
    if (origin != UnsetOrigins.INITIALIZED) {
      report(item, origin, "is printed");
    }
  }

  /** A value is about to be stored where the pointer points. */
  public static void publish(WorkItemContext item, long pointer, int origin) {
    Allocation target = origin == UnsetOrigins.INITIALIZED ? null : item.allocation(pointer);
    if (target != null
        && target.space() == AddressSpace.GLOBAL
        && !(UnsetValues.isPartlySet(origin) && LaunchShadow.values(item).isLenient())) {
      report(item, origin, "is stored to " + target.describe());
    }
  }

  /**
   * One component of a colour is about to be written to an image, which may have no channel for it.
   */
  public static void paint(WorkItemContext item, long handle, int component, int origin) {
    Allocation target = origin == UnsetOrigins.INITIALIZED ? null : item.allocation(handle);
    Image image = target == null ? null : target.image();
    if (target != null && image != null && ImageFormat.of(image).order().stores(component)) {
      report(item, origin, "is stored to image '" + target.name() + "'");
    }
  }

  public static int originAt(WorkItemContext item, long pointer, long size) {
    return LaunchShadow.bytes(item).originOf(item, pointer, size);
  }

  public static int integerAt(WorkItemContext item, long pointer, int size, int isSigned) {
    return LaunchShadow.bytes(item).shadowOf(item, pointer, size, isSigned != 0);
  }

  public static void mark(WorkItemContext item, long pointer, long size, int origin) {
    LaunchShadow.bytes(item).mark(item, pointer, size, origin);
  }

  public static void copy(WorkItemContext item, long to, long from, long size, int struct) {
    UninitializedBytes bytes = LaunchShadow.bytes(item);
    Allocation target = item.allocation(to);
    if (target != null && target.space() == AddressSpace.GLOBAL) {
      Type type =
          struct == NO_STRUCT ? target.type() : LaunchShadow.literal(item, struct, Type.class);
      long start = struct == NO_STRUCT ? target.offsetOf(to) : 0;
      OptionalLong unset = bytes.firstUnsetField(item, from, size, type, start);
      if (unset.isPresent()
          && !(LaunchShadow.values(item).isLenient() && bytes.hasSetField(item, from, size))) {
        long index = unset.getAsLong();
        String member = ByteRole.memberAt(type, start + index);
        report(
            item,
            bytes.originOf(item, from + index, 1),
            "is stored to "
                + (member.isEmpty() ? "" : "member '" + member + "' of ")
                + target.describe());
      }
      bytes.mark(item, to, size, UnsetOrigins.INITIALIZED);
    } else {
      bytes.copy(item, to, from, size);
    }
  }

  private static void report(WorkItemContext item, int number, String use) {
    if (!LaunchShadow.values(item).includes(item)) {
      return;
    }
    UnsetOrigins.Origin origin = LaunchShadow.origins(item).get(number);
    item.fault(
        CheckKind.UNINITIALIZED,
        () -> "an uninitialized value from " + origin.describe() + " " + use,
        () ->
            new Fault.Related(
                origin.note(LaunchShadow.bytes(item).buffers()), origin.span(), null));
  }
}
