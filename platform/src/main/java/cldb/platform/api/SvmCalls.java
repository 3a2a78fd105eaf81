package cldb.platform.api;

import static cldb.platform.spec.MemoryFlags.KERNEL_ACCESS;
import static cldb.platform.spec.MemoryFlags.NAMES;
import static cldb.platform.spec.MemoryFlags.SVM_ATOMICS;
import static cldb.platform.spec.MemoryFlags.SVM_FINE_GRAIN_BUFFER;
import static cldb.platform.spec.MemoryFlags.SVM_ONLY;

import cldb.engine.memory.Buffer;
import cldb.engine.memory.SvmSpace;
import cldb.platform.capabilities.DeviceQuery;
import cldb.platform.log.Origin;
import cldb.platform.objects.ClContext;
import cldb.platform.objects.ClKernel;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.SvmHeap;
import cldb.platform.objects.Transfers;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ClException;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.SvmCapabilities;
import cldb.platform.spec.Words;

/** The calls that allocate and free shared virtual memory, and that name it to a kernel. */
final class SvmCalls {
  private static final String HIDDEN =
      "cldb cannot share virtual memory between a host and a real device; the engine has SVM when"
          + " it runs without --device, and --like plays a device there";

  private enum ExecInfo {
    SVM_PTRS,
    SVM_FINE_GRAIN_SYSTEM
  }

  private static final Codes<ExecInfo> EXEC_INFO =
      Codes.of("CL_KERNEL_EXEC_INFO_", 0x11B6, ExecInfo.values());

  private SvmCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        126,
        "*clSVMAlloc(handle context, memflags flags, size size, uint alignment)",
        SvmCalls::allocate);
    table.add(127, "*clSVMFree(handle context, pointer svm_pointer)", SvmCalls::free);
    table.add(
        135,
        """
        clSetKernelExecInfo(handle kernel, name param_name, size param_value_size,
            pointer param_value)
        """,
        SvmCalls::setExecInfo);
  }

  /** A 32-bit host has none, since a pointer in its structs is not one in a kernel's. */
  private static long capabilities(Call call) {
    return call.wordBytes() < Long.BYTES
        ? 0
        : call.deviceInfo().limit(DeviceQuery.SVM_CAPABILITIES);
  }

  /** The answer to {@code CL_DEVICE_SVM_CAPABILITIES}. */
  static long askedCapabilities(Call call) {
    if (call.get("param_value") != 0 && call.deviceInfo().hidesSvm()) {
      call.warn("CL_DEVICE_SVM_CAPABILITIES is answered with 0: " + HIDDEN);
    }
    return capabilities(call);
  }

  static void requireOffered(Call call) {
    if (capabilities(call) != 0) {
      return;
    }
    String reason = "the device has no shared virtual memory";
    if (call.wordBytes() < Long.BYTES) {
      reason = "a 32-bit host has no shared virtual memory, since a kernel's pointers have 64 bits";
    } else if (call.deviceInfo().hidesSvm()) {
      reason = HIDDEN;
    }
    throw ErrorCode.INVALID_OPERATION.because(reason);
  }

  /**
   * Such writes reach a device that shares the host's memory, and no other.
   *
   * @param again whether to look even if that has been done since the latest unmap
   */
  static void warnOfUnmappedWrites(Call call, ClMemory memory, String reader, boolean again) {
    if (memory.context().svm().takeUnmappedWrite(memory, call.client.host, again)) {
      call.warn(
          "%s is given %s, which the host has written with no clEnqueueSVMMap, so it does not see those bytes; coarse-grained SVM must be mapped while the host uses it"
              .formatted(reader, memory.svm()));
    }
  }

  private static void allocate(Call call) {
    ClContext context = call.context();
    requireOffered(call);
    long flags = flags(call);
    long size = call.get("size");
    if (!call.deviceInfo().canAllocate(size)) {
      throw ErrorCode.INVALID_BUFFER_SIZE.because(
          "size is %s, but an allocation has from 1 byte to %s"
              .formatted(
                  Words.bytes(size),
                  Words.bytes(call.deviceInfo().limit(DeviceQuery.MAX_MEM_ALLOC_SIZE))));
    }
    long alignment = call.get("alignment");
    if (Long.bitCount(alignment) > 1 || alignment > SvmSpace.MAX_ALIGNMENT) {
      throw ErrorCode.INVALID_VALUE.because(
          "alignment is %d, which is neither 0 nor a power of two up to %d"
              .formatted(alignment, SvmSpace.MAX_ALIGNMENT));
    }
    Client client = call.client;
    var origin = new Origin(call.function.name, call.number, null, call.stack);
    ClMemory memory =
        context
            .svm()
            .allocate(
                client.host,
                flags,
                size,
                Math.max(alignment, Buffer.ALIGNMENT),
                made -> client.handles.publish(made, call.function.name, call.number));
    new Transfers(client.host, client.platform.commands, origin).created(memory);
    call.result = memory.svmAddress();
    call.made = memory;
  }

  private static long flags(Call call) {
    long flags = call.get("flags");
    if ((flags & ~(KERNEL_ACCESS | SVM_ONLY)) != 0
        || Long.bitCount(flags & KERNEL_ACCESS) > 1
        || (flags & SVM_ONLY) == SVM_ATOMICS) {
      throw ErrorCode.INVALID_VALUE.because(
          "the flags " + NAMES.spell(flags) + " do not go together in shared virtual memory");
    }
    boolean hasFineGrain = (capabilities(call) & SvmCapabilities.FINE_GRAIN_BUFFER) != 0;
    long lacking = flags & (hasFineGrain ? SVM_ATOMICS : SVM_FINE_GRAIN_BUFFER);
    if (lacking != 0) {
      throw ErrorCode.INVALID_VALUE.because(
          "flags has "
              + NAMES.spell(lacking)
              + ", which CL_DEVICE_SVM_CAPABILITIES does not offer");
    }
    return flags;
  }

  private static void free(Call call) {
    long address = call.get("svm_pointer");
    if (address == 0) {
      return;
    }
    SvmHeap heap = call.context().svm();
    ClMemory memory = toFree(heap, "svm_pointer", address);
    call.show("svm_pointer", memory::toString);
    heap.unfinishedUse(memory)
        .ifPresent(
            command ->
                call.warn(
                    "%s is freed while a CL_COMMAND_%s may still use it; wait for that, or call clEnqueueSVMFree"
                        .formatted(memory, command.type())));
    if (heap.remove(memory)) {
      memory.release();
    }
  }

  /** The allocation that begins at an address. */
  static ClMemory toFree(SvmHeap heap, String name, long address) {
    ClMemory memory = heap.find(address);
    if (memory == null) {
      throw ErrorCode.INVALID_VALUE.because(name + " is " + heap.describeStray(address));
    }
    if (memory.svmAddress() != address) {
      throw ErrorCode.INVALID_VALUE.because(
          name + " is " + SvmPart.spell(memory, address) + ", not what clSVMAlloc returned");
    }
    return memory;
  }

  private static void setExecInfo(Call call) {
    ClKernel kernel = call.kernel();
    requireOffered(call);
    switch (EXEC_INFO.asked(call)) {
      case SVM_PTRS -> setPointers(call, kernel);
      case SVM_FINE_GRAIN_SYSTEM -> {
        if (call.get("param_value_size") != Integer.BYTES) {
          throw wrongSize(call, "the size of a cl_bool");
        }
        if (Bytes.number(call.read(call.nonNull("param_value"), Integer.BYTES)) != 0) {
          throw ErrorCode.INVALID_OPERATION.because(
              "the device has no fine-grained system SVM; kernels reach only what clSVMAlloc gives");
        }
      }
    }
  }

  private static void setPointers(Call call, ClKernel kernel) {
    long size = call.get("param_value_size");
    if (size < 0 || size % Long.BYTES != 0) {
      throw wrongSize(call, "that of an array of pointers");
    }
    long[] addresses = call.longs("param_value", size / Long.BYTES);
    SvmHeap heap = kernel.context().svm();
    for (int i = 0; i < addresses.length; i++) {
      if (addresses[i] != 0 && heap.find(addresses[i]) == null) {
        throw ErrorCode.INVALID_VALUE.because(
            "param_value[" + i + "] is " + heap.describeStray(addresses[i]));
      }
    }
    kernel.setSvmPointers(addresses);
  }

  private static ClException wrongSize(Call call, String expected) {
    return ErrorCode.INVALID_VALUE.because(
        "param_value_size is "
            + Words.bytes(call.get("param_value_size"))
            + ", which is not "
            + expected);
  }
}
