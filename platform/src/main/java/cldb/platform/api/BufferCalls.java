package cldb.platform.api;

import static cldb.platform.spec.MemoryFlags.ALLOC_HOST_PTR;
import static cldb.platform.spec.MemoryFlags.COPY_HOST_PTR;
import static cldb.platform.spec.MemoryFlags.HOST_ACCESS;
import static cldb.platform.spec.MemoryFlags.HOST_NO_ACCESS;
import static cldb.platform.spec.MemoryFlags.HOST_POINTER;
import static cldb.platform.spec.MemoryFlags.KERNEL_ACCESS;
import static cldb.platform.spec.MemoryFlags.KERNEL_READ_AND_WRITE;
import static cldb.platform.spec.MemoryFlags.NAMES;
import static cldb.platform.spec.MemoryFlags.READ_ONLY;
import static cldb.platform.spec.MemoryFlags.USE_HOST_PTR;
import static cldb.platform.spec.MemoryFlags.WRITE_ONLY;

import cldb.engine.memory.Buffer;
import cldb.engine.memory.ResourceException;
import cldb.platform.capabilities.DeviceInfo;
import cldb.platform.capabilities.DeviceQuery;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.Region;
import cldb.platform.log.Origin;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.ClMemory.HostBacking;
import cldb.platform.objects.ImageLayout;
import cldb.platform.objects.Transfers;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ClException;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.MemoryFlags;
import cldb.platform.spec.Words;
import cldb.platform.wire.BadPointerException;
import org.jspecify.annotations.Nullable;

/** The calls that make buffers and ask about memory objects, and the rules for their flags. */
final class BufferCalls {
  private static final int TYPE_BUFFER = 0x10F0;
  private static final int CREATE_TYPE_REGION = 0x1220;

  private enum Info {
    TYPE,
    FLAGS,
    SIZE,
    HOST_PTR,
    MAP_COUNT,
    REFERENCE_COUNT,
    CONTEXT,
    ASSOCIATED_MEMOBJECT,
    OFFSET,
    USES_SVM_POINTER,
    PROPERTIES
  }

  private static final Codes<Info> INFO = Codes.of("CL_MEM_", 0x1100, Info.values());

  private BufferCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        14,
        """
        clCreateBuffer(handle context, memflags flags, size size, pointer host_ptr,
            pointer errcode_ret)
        """,
        BufferCalls::create);
    table.add(
        146,
        """
        clCreateBufferWithProperties(handle context, pointer properties, memflags flags,
            size size, pointer host_ptr, pointer errcode_ret)
        """,
        BufferCalls::create);
    table.add(
        82,
        """
        clCreateSubBuffer(handle buffer, memflags flags, name buffer_create_type,
            pointer buffer_create_info, pointer errcode_ret)
        """,
        BufferCalls::createSubBuffer);
    table.add(20, "clGetMemObjectInfo(handle memobj, QUERY)", BufferCalls::info);
  }

  static long flags(Call call) {
    long flags = call.get("flags");
    if ((flags & ~NAMES.known()) != 0
        || (flags & MemoryFlags.SVM_ONLY) != 0
        || Long.bitCount(flags & KERNEL_ACCESS) > 1
        || Long.bitCount(flags & HOST_ACCESS) > 1
        || ((flags & USE_HOST_PTR) != 0 && (flags & (ALLOC_HOST_PTR | COPY_HOST_PTR)) != 0)) {
      throw ErrorCode.INVALID_VALUE.because(
          "the flags " + NAMES.spell(flags) + " do not go together");
    }
    return flags & ~KERNEL_READ_AND_WRITE;
  }

  static long[] properties(Call call) {
    long[] properties = call.properties(ErrorCode.INVALID_PROPERTY);
    if (properties.length > 1) {
      throw ErrorCode.INVALID_PROPERTY.because(
          "properties has " + Words.address(properties[0]) + ", which cldb does not know");
    }
    return properties;
  }

  /** The flags of a sub-buffer or an image that is made from a buffer. */
  static long inheritedFlags(long flags, ClMemory buffer) {
    long limit = buffer.flags() & (READ_ONLY | WRITE_ONLY);
    long hostLimit = buffer.flags() & HOST_ACCESS;
    if ((flags & HOST_POINTER) != 0
        || (limit != 0 && (flags & KERNEL_ACCESS & ~limit) != 0)
        || (hostLimit != 0 && (flags & HOST_ACCESS & ~(hostLimit | HOST_NO_ACCESS)) != 0)) {
      throw ErrorCode.INVALID_VALUE.because(
          "the flags "
              + NAMES.spell(flags)
              + " do not suit a part of "
              + buffer
              + ", which has "
              + NAMES.spell(buffer.flags()));
    }
    long inherited =
        HOST_POINTER
            | ((flags & KERNEL_ACCESS) == 0 ? KERNEL_ACCESS : 0)
            | ((flags & HOST_ACCESS) == 0 ? HOST_ACCESS : 0);
    return flags | (buffer.flags() & inherited);
  }

  static void requireHostPointer(Call call, long flags) {
    long needing = flags & (USE_HOST_PTR | COPY_HOST_PTR);
    if ((call.get("host_ptr") == 0) != (needing == 0)) {
      throw ErrorCode.INVALID_HOST_PTR.because(
          needing != 0
              ? "host_ptr is NULL, but flags has " + NAMES.spell(needing)
              : "host_ptr is not NULL, but flags has neither CL_MEM_USE_HOST_PTR nor"
                  + " CL_MEM_COPY_HOST_PTR");
    }
  }

  /** Makes the call's result, whose bytes lie in {@code hostRegion} if there is a host_ptr. */
  static void allocate(
      Call call, long flags, @Nullable ImageLayout image, Region hostRegion, long[] properties) {
    long address = call.get("host_ptr");
    HostBacking backing = (flags & USE_HOST_PTR) == 0 ? null : new HostBacking(address, hostRegion);
    ClMemory memory;
    try {
      memory = new ClMemory(call.context(), flags, hostRegion.size(), image, backing, properties);
    } catch (ResourceException e) {
      throw ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE.because(String.valueOf(e.getMessage()));
    }
    long handle = call.client.handles.publish(memory, call.function.name, call.number);
    var origin = new Origin(call.function.name, call.number, null, call.stack);
    var transfers = new Transfers(call.client.host, call.client.platform.commands, origin);
    transfers.created(memory);
    try {
      if ((flags & COPY_HOST_PTR) != 0) {
        SvmPart source = SvmPart.awayFromHost(call.context(), address, hostRegion);
        call.checks()
            .runInCall(
                call.client.host,
                source == null
                    ? () -> transfers.initialize(memory, address, hostRegion)
                    : () ->
                        transfers.copy(source.memory(), source.region(), memory, memory.whole()));
      }
    } catch (BadPointerException e) {
      memory.release();
      throw ErrorCode.INVALID_HOST_PTR.because("host_ptr is bad: " + e.getMessage());
    }
    call.result = handle;
    call.made = memory;
  }

  private static void create(Call call) {
    call.context();
    long[] properties = properties(call);
    long flags = flags(call);
    long size = call.get("size");
    DeviceInfo device = call.deviceInfo();
    if (!device.canAllocate(size)) {
      ClException refusal =
          ErrorCode.INVALID_BUFFER_SIZE.because(
              "size is "
                  + Words.bytes(size)
                  + ", but a buffer has from 1 byte to "
                  + Words.bytes(device.limit(DeviceQuery.MAX_MEM_ALLOC_SIZE)));
      if (size <= 0) {
        throw refusal;
      }
      StatedLimit.passed(call, refusal, real -> real.createBuffer(size).close());
    }
    requireHostPointer(call, flags);
    long address = call.get("host_ptr");
    ClMemory svm = (flags & USE_HOST_PTR) == 0 ? null : call.context().svm().find(address);
    if (svm == null) {
      allocate(call, flags, null, Region.linear(0, size), properties);
      return;
    }
    long offset = address - svm.svmAddress();
    if (size > svm.size() - offset) {
      throw ErrorCode.INVALID_BUFFER_SIZE.because(
          "size is %s, but %s has only %d from host_ptr on"
              .formatted(Words.bytes(size), svm, svm.size() - offset));
    }
    call.returns(svm.view(flags, offset, size, null, properties));
  }

  private static void createSubBuffer(Call call) {
    ClMemory buffer = call.buffer("buffer");
    if (buffer.viewed() != null) {
      throw ErrorCode.INVALID_MEM_OBJECT.because(buffer + " is itself a sub-buffer");
    }
    long flags = inheritedFlags(flags(call), buffer);
    if (call.get("buffer_create_type") != CREATE_TYPE_REGION) {
      throw ErrorCode.INVALID_VALUE.because(
          "buffer_create_type is not CL_BUFFER_CREATE_TYPE_REGION");
    }
    long[] region = call.longs("buffer_create_info", 2);
    call.show("buffer_create_type", () -> "CL_BUFFER_CREATE_TYPE_REGION");
    call.show("buffer_create_info", () -> "origin " + region[0] + ", size " + region[1]);
    if (region[1] == 0) {
      throw ErrorCode.INVALID_BUFFER_SIZE.because("the size of the region is 0");
    }
    BufferCommands.inside(buffer, Region.linear(region[0], region[1]));
    long alignment = call.deviceInfo().limit(DeviceQuery.MEM_BASE_ADDR_ALIGN) / Byte.SIZE;
    if (region[0] % alignment != 0) {
      ClException refusal =
          ErrorCode.MISALIGNED_SUB_BUFFER_OFFSET.because(
              "the origin "
                  + region[0]
                  + " is not a multiple of "
                  + Words.bytes(alignment)
                  + " (CL_DEVICE_MEM_BASE_ADDR_ALIGN is in bits)");
      if (call.client.platform.device.real() == null && region[0] % Buffer.ALIGNMENT == 0) {
        call.warn(refusal.explanation() + "; NVIDIA's driver takes it, and others refuse it");
      } else {
        StatedLimit.passed(
            call,
            refusal,
            real -> {
              try (DeviceMemory whole = real.createBuffer(alignment)) {
                whole.subBuffer(region[0] % alignment, 1).close();
              }
            });
      }
    }
    call.returns(buffer.view(flags, region[0], region[1], null, new long[0]));
  }

  private static void info(Call call) {
    ClMemory memory = call.memory("memobj");
    ImageLayout image = memory.image();
    HostBacking backing = memory.backing();
    ClMemory viewed = memory.viewed();
    call.answer(
        switch (INFO.asked(call)) {
          case TYPE -> Bytes.ints(image == null ? TYPE_BUFFER : image.kind().code());
          case FLAGS -> Bytes.longs(memory.flags());
          case SIZE -> call.words(memory.size());
          case HOST_PTR -> call.words(backing == null ? memory.svmAddress() : backing.address());
          case MAP_COUNT -> Bytes.ints(memory.mappings().count());
          case REFERENCE_COUNT -> ReferenceCalls.count(memory);
          case CONTEXT -> call.words(memory.context().handle());
          case ASSOCIATED_MEMOBJECT -> call.words(viewed == null ? 0 : viewed.handle());
          case OFFSET -> call.words(memory.offset());
          case USES_SVM_POINTER -> Bytes.bool(memory.svm() != null);
          case PROPERTIES -> Bytes.longs(memory.properties());
        });
  }
}
