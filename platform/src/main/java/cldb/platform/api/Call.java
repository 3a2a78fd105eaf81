package cldb.platform.api;

import cldb.platform.capabilities.DeviceInfo;
import cldb.platform.hazards.CommandChecks;
import cldb.platform.log.Origin;
import cldb.platform.objects.ClContext;
import cldb.platform.objects.ClEvent;
import cldb.platform.objects.ClKernel;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.ClObject;
import cldb.platform.objects.ClProgram;
import cldb.platform.objects.ClQueue;
import cldb.platform.objects.Scheduler;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ClException;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import cldb.platform.stack.HostStack;
import cldb.platform.trace.Problem;
import cldb.platform.wire.Connection;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call in progress. Its arguments go by the names that the specification gives them. */
final class Call {
  /** The most elements in an array that a host passes, such as a wait list. */
  private static final int MAX_ELEMENTS = 1 << 20;

  /** The most bytes in a source, a binary or another text that a host passes. */
  static final int MAX_BYTES = 256 << 20;

  private static final int MAX_PROPERTIES = 64;

  final Client client;
  final Connection caller;
  final ApiFunction function;
  final long number;
  final HostStack stack;

  /** What the trace shows, if there is one. */
  @Nullable Object @Nullable [] shown;

  long result;
  @Nullable ClObject made;

  private final long[] words;

  Call(Client client, Connection caller, ApiFunction function, long[] words, long number) {
    this.client = client;
    this.caller = caller;
    this.function = function;
    this.words = words;
    this.number = number;
    this.stack = caller.stack();
  }

  Scheduler scheduler() {
    return client.platform.device.scheduler();
  }

  CommandChecks checks() {
    return client.platform.device.checks();
  }

  /** The host learns from this call that these events have ended, and all before them. */
  void showEnded(List<ClEvent> events) {
    events.forEach(scheduler()::show);
    checks().awaited(new Origin(function.name, number, null, stack));
  }

  DeviceInfo deviceInfo() {
    return client.platform.deviceInfo;
  }

  long get(int index) {
    return function.types.get(index).narrow ? words[index] & 0xffff_ffffL : words[index];
  }

  long get(String parameter) {
    return get(function.indexOf(parameter));
  }

  /** The value of a parameter that only some of the functions with one body have, or else 0. */
  long getIfDeclared(String parameter) {
    return function.has(parameter) ? get(parameter) : 0;
  }

  long nonNull(String parameter) {
    long pointer = get(parameter);
    if (pointer == 0) {
      throw ErrorCode.INVALID_VALUE.because(parameter + " is NULL");
    }
    return pointer;
  }

  /** The name of the pointer parameter that has this value, for a message. */
  String nameOf(long address) {
    for (int i = 0; i < function.parameters.size(); i++) {
      if (words[i] == address
          && !function.types.get(i).narrow
          && function.types.get(i) != ParameterType.SIZE) {
        return function.parameters.get(i);
      }
    }
    return "a pointer";
  }

  <T extends ClObject> T object(String parameter, Class<T> type, ErrorCode error) {
    return client.object(this, parameter, get(parameter), type, error);
  }

  /** The objects in an array. */
  <T extends ClObject> List<T> objects(
      String parameter, long count, Class<T> type, ErrorCode error) {
    List<T> objects = new ArrayList<>();
    for (long handle : longs(parameter, count)) {
      objects.add(client.object(this, parameter + "[" + objects.size() + "]", handle, type, error));
    }
    return objects;
  }

  ClContext context() {
    return object("context", ClContext.class, ErrorCode.INVALID_CONTEXT);
  }

  ClQueue queue() {
    return object("command_queue", ClQueue.class, ErrorCode.INVALID_COMMAND_QUEUE);
  }

  ClProgram program() {
    return object("program", ClProgram.class, ErrorCode.INVALID_PROGRAM);
  }

  ClKernel kernel() {
    return object("kernel", ClKernel.class, ErrorCode.INVALID_KERNEL);
  }

  ClMemory memory(String parameter) {
    return object(parameter, ClMemory.class, ErrorCode.INVALID_MEM_OBJECT);
  }

  ClMemory buffer(String parameter) {
    ClMemory memory = memory(parameter);
    if (memory.image() != null) {
      throw ErrorCode.INVALID_MEM_OBJECT.because(
          parameter + " is " + memory + ", which is not a buffer");
    }
    return memory;
  }

  /** The length of an array, whose pointer must be NULL exactly when that is 0. */
  long length(String counter, String array, ErrorCode error) {
    long count = get(counter);
    if ((count == 0) != (get(array) == 0)) {
      throw error.because(
          counter
              + " is "
              + count
              + ", but "
              + array
              + " is "
              + (count == 0 ? "not NULL" : "NULL"));
    }
    return count;
  }

  /** The length of an array that may not be empty. */
  long positiveLength(String counter, String array) {
    requirePositive(counter);
    return length(counter, array, ErrorCode.INVALID_VALUE);
  }

  void requirePositive(String parameter) {
    if (get(parameter) == 0) {
      throw ErrorCode.INVALID_VALUE.because(parameter + " is 0");
    }
  }

  byte[] read(long address, long size) {
    if (size < 0 || size > MAX_BYTES) {
      throw ErrorCode.OUT_OF_HOST_MEMORY.because(
          Words.bytes(size) + " are more than cldb's limit of " + MAX_BYTES + " for one argument");
    }
    byte[] bytes = new byte[(int) size];
    if (size > 0) {
      caller.read(address, MemorySegment.ofArray(bytes));
    }
    return bytes;
  }

  /** An array of the host's sizes, pointers or handles. */
  long[] longs(String parameter, long count) {
    if (count > MAX_ELEMENTS) {
      throw ErrorCode.OUT_OF_HOST_MEMORY.because(
          parameter + " has " + count + " elements, more than cldb's limit of " + MAX_ELEMENTS);
    }
    return count == 0
        ? new long[0]
        : Bytes.numbers(read(nonNull(parameter), count * wordBytes()), wordBytes());
  }

  /** The bytes of the host's {@code size_t} and of its pointers. */
  int wordBytes() {
    return client.host.wordBytes();
  }

  /** Sizes, pointers or handles as the host holds them. */
  byte[] words(long... values) {
    return Bytes.words(wordBytes(), values);
  }

  /** The text at an address; that of NULL is empty. */
  String textAt(long address) {
    return address == 0 ? "" : Bytes.string(read(address, caller.measure(address)));
  }

  /** The pairs of the list {@code properties} and its final 0; empty if there is no list. */
  long[] properties(ErrorCode error) {
    return properties(error, Long.BYTES);
  }

  /** The same for a list whose elements have this size, as a context's have that of a pointer. */
  long[] properties(ErrorCode error, int size) {
    long address = getIfDeclared("properties");
    long[] list = new long[2 * MAX_PROPERTIES + 1];
    int length = 0;
    while (address != 0 && (length % 2 == 0 || list[length - 1] != 0)) {
      if (length == list.length) {
        throw error.because("properties does not end in 0");
      }
      list[length] = Bytes.number(read(address + (long) length * size, size));
      for (int earlier = 0; length % 2 == 0 && earlier < length; earlier += 2) {
        if (list[earlier] == list[length]) {
          throw error.because("properties has " + Words.address(list[length]) + " twice");
        }
      }
      length++;
    }
    long[] properties = Arrays.copyOf(list, length);
    if (address != 0) {
      show(
          "properties",
          () -> Arrays.stream(properties).mapToObj(word -> "0x" + Long.toHexString(word)).toList());
    }
    return properties;
  }

  void write(long address, byte[] bytes) {
    caller.write(address, MemorySegment.ofArray(bytes));
  }

  /** Writes behind a pointer parameter, unless that is NULL. */
  void output(String parameter, byte[] bytes) {
    if (get(parameter) != 0 && bytes.length > 0) {
      write(get(parameter), bytes);
    }
  }

  /** Ends a {@code clGet...Info}. */
  void answer(byte[] value) {
    requireRoom(value.length);
    output("param_value", value);
    output("param_value_size_ret", words(value.length));
  }

  void requireRoom(long size) {
    if (get("param_value") != 0 && Long.compareUnsigned(get("param_value_size"), size) < 0) {
      throw ErrorCode.INVALID_VALUE.because(
          "param_value_size is "
              + Words.bytes(get("param_value_size"))
              + ", but the answer takes "
              + Words.bytes(size));
    }
  }

  /** Gives the host a new object as the result. */
  void returns(ClObject object) {
    result = client.handles.publish(object, function.name, number);
    made = object;
  }

  /** Puts something better than its word into the trace for an argument. */
  void show(String parameter, Supplier<Object> value) {
    if (shown != null) {
      shown[function.indexOf(parameter)] = value.get();
    }
  }

  /** Checks the pair of parameters by which a host may ask to be called back. */
  long optionalCallback() {
    if (get("pfn_notify") == 0 && get("user_data") != 0) {
      throw ErrorCode.INVALID_VALUE.because("pfn_notify is NULL, but user_data is not");
    }
    return get("pfn_notify");
  }

  void warn(String explanation) {
    report(Problem.Kind.WARNING, ErrorCode.SUCCESS, explanation);
  }

  void report(ClException failure) {
    switch (failure.blame()) {
      case NOBODY -> {}
      case HOST -> report(Problem.Kind.FAILED_CALL, failure.error(), failure.explanation());
      case CLDB -> report(Problem.Kind.INTERNAL_ERROR, failure.error(), failure.explanation());
    }
  }

  private void report(Problem.Kind kind, ErrorCode result, String explanation) {
    client.report(
        new Problem(
            kind,
            function.name,
            number,
            caller.thread(),
            result.toString(),
            explanation,
            List.of(stack),
            1));
  }
}
