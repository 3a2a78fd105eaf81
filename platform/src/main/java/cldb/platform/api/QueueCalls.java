package cldb.platform.api;

import cldb.platform.objects.ClContext;
import cldb.platform.objects.ClQueue;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.QueueFlags;
import cldb.platform.spec.Words;
import java.util.List;

/** The calls that make command queues, ask about them and wait for them. */
final class QueueCalls {
  private enum Info {
    CONTEXT,
    DEVICE,
    REFERENCE_COUNT,
    PROPERTIES,
    SIZE,
    DEVICE_DEFAULT,
    PRIORITY_KHR,
    THROTTLE_KHR,
    PROPERTIES_ARRAY
  }

  private static final Codes<Info> INFO = Codes.of("CL_QUEUE_", 0x1090, Info.values());

  private QueueCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        9,
        """
        clCreateCommandQueue(handle context, handle device, queueflags properties,
            pointer errcode_ret)
        """,
        call -> create(call, context(call), call.get("properties"), new long[0]));
    table.add(
        123,
        """
        clCreateCommandQueueWithProperties(handle context, handle device, pointer properties,
            pointer errcode_ret)
        """,
        QueueCalls::createWithList);
    table.add(12, "clGetCommandQueueInfo(handle command_queue, QUERY)", QueueCalls::info);
    table.add(
        13,
        """
        clSetCommandQueueProperty(handle command_queue, queueflags properties, bool enable,
            pointer old_properties)
        """,
        QueueCalls::setProperty);
    table.add(
        46, "clFlush(handle command_queue)", Call::queue); // commands start as soon as they can
    table.add(47, "clFinish(handle command_queue)", QueueCalls::finish);
  }

  private static ClContext context(Call call) {
    ClContext context = call.context();
    PlatformCalls.requireDevice(call);
    return context;
  }

  private static void createWithList(Call call) {
    ClContext context = context(call);
    long[] properties = call.properties(ErrorCode.INVALID_VALUE);
    long flags = 0;
    boolean sized = false;
    for (int i = 0; i + 1 < properties.length; i += 2) {
      Info property = INFO.find(properties[i]).orElse(Info.CONTEXT);
      if (property != Info.PROPERTIES && property != Info.SIZE) {
        throw ErrorCode.INVALID_VALUE.because(
            "properties has " + Words.address(properties[i]) + ", which cldb does not know");
      }
      flags = property == Info.PROPERTIES ? properties[i + 1] : flags;
      sized |= property == Info.SIZE;
    }
    if (sized && (flags & QueueFlags.ON_DEVICE) == 0) {
      throw ErrorCode.INVALID_VALUE.because("CL_QUEUE_SIZE needs CL_QUEUE_ON_DEVICE");
    }
    create(call, context, flags, properties);
  }

  private static void create(Call call, ClContext context, long flags, long[] properties) {
    call.returns(new ClQueue(context, checked(flags), properties));
  }

  private static long checked(long flags) {
    boolean onDevice = (flags & QueueFlags.ON_DEVICE) != 0;
    if ((flags & ~QueueFlags.NAMES.known()) != 0
        || (onDevice
            ? (flags & QueueFlags.OUT_OF_ORDER) == 0
            : (flags & QueueFlags.ON_DEVICE_DEFAULT) != 0)) {
      throw ErrorCode.INVALID_VALUE.because(
          QueueFlags.NAMES.spell(flags) + " are not the properties of a queue");
    }
    if (onDevice) {
      throw ErrorCode.INVALID_QUEUE_PROPERTIES.because("cldb has no queues on the device");
    }
    return flags;
  }

  private static void info(Call call) {
    ClQueue queue = call.queue();
    call.answer(
        switch (INFO.asked(call)) {
          case CONTEXT -> call.words(queue.context().handle());
          case DEVICE -> call.words(call.client.deviceHandle());
          case REFERENCE_COUNT -> ReferenceCalls.count(queue);
          case PROPERTIES -> Bytes.longs(queue.flags());
          case SIZE -> throw ErrorCode.INVALID_COMMAND_QUEUE.quietly();
          case DEVICE_DEFAULT -> call.words(0);
          case PRIORITY_KHR, THROTTLE_KHR -> throw ErrorCode.INVALID_VALUE.quietly();
          case PROPERTIES_ARRAY -> Bytes.longs(queue.properties());
        });
  }

  private static void setProperty(Call call) {
    ClQueue queue = call.queue();
    long changed = checked(call.get("properties"));
    awaitAll(call, queue);
    call.output("old_properties", Bytes.longs(queue.flags()));
    queue.setFlags(call.get("enable") == 0 ? queue.flags() & ~changed : queue.flags() | changed);
  }

  private static void awaitAll(Call call, ClQueue queue) {
    call.scheduler().finish(queue);
    queue.context().awaitDevice();
    call.showEnded(List.of());
  }

  private static void finish(Call call) {
    ClQueue queue = call.queue();
    awaitAll(call, queue);
    call.client.host.letCallbacksRun();
    queue.raiseLateError();
  }
}
