package cldb.platform.api;

import cldb.platform.executor.Region;
import cldb.platform.log.HostArea;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.Mappings.Mapping;
import cldb.platform.objects.SvmHeap;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import cldb.platform.wire.HostProcess;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The commands that copy, fill, map, migrate and free shared virtual memory. */
final class SvmCommands {
  private final Call call;
  private final Enqueue enqueue;
  private final SvmHeap heap;

  private SvmCommands(Call call) {
    this.call = call;
    enqueue = new Enqueue(call);
    heap = enqueue.queue.context().svm();
    SvmCalls.requireOffered(call);
  }

  static void declare(ApiFunctions table) {
    table.add(
        128,
        """
        clEnqueueSVMFree(handle command_queue, uint num_svm_pointers, pointer svm_pointers,
            pointer pfn_free_func, pointer user_data, EVENTS)
        """,
        call -> new SvmCommands(call).free());
    table.add(
        129,
        """
        clEnqueueSVMMemcpy(handle command_queue, bool blocking_copy, pointer dst_ptr,
            pointer src_ptr, size size, EVENTS)
        """,
        call -> new SvmCommands(call).copy());
    table.add(
        130,
        """
        clEnqueueSVMMemFill(handle command_queue, pointer svm_ptr, bytes[pattern_size] pattern,
            size pattern_size, size size, EVENTS)
        """,
        call -> new SvmCommands(call).fill());
    table.add(
        131,
        """
        clEnqueueSVMMap(handle command_queue, bool blocking_map, mapflags map_flags,
            pointer svm_ptr, size size, EVENTS)
        """,
        call -> new SvmCommands(call).map());
    table.add(
        132,
        "clEnqueueSVMUnmap(handle command_queue, pointer svm_ptr, EVENTS)",
        call -> new SvmCommands(call).unmap());
    table.add(
        139,
        """
        clEnqueueSVMMigrateMem(handle command_queue, uint num_svm_pointers,
            pointer svm_pointers, pointer sizes, migrationflags flags, EVENTS)
        """,
        call -> new SvmCommands(call).migrate());
  }

  private SvmPart part(String pointer, long size) {
    return hold(pointer, SvmPart.at(enqueue.queue.context(), pointer, call.get(pointer), size));
  }

  /** Null if the bytes are the host's own. */
  private @Nullable SvmPart partOrHosts(String pointer, Region bytes) {
    SvmPart part = SvmPart.awayFromHost(enqueue.queue.context(), call.get(pointer), bytes);
    ClMemory memory = heap.find(call.get(pointer));
    if (part == null && memory != null && memory.backing() != null) {
      return part(pointer, bytes.width()); // The log is to know fine-grained SVM by its name.
    }
    return part == null ? null : hold(pointer, part);
  }

  private SvmPart hold(String pointer, SvmPart part) {
    enqueue.using(part.memory());
    call.show(pointer, () -> SvmPart.spell(part.memory(), call.get(pointer)));
    return part;
  }

  private void copy() {
    long size = call.get("size");
    if (size == 0) {
      enqueue.blockingIf("blocking_copy").submitMarker(CommandType.SVM_MEMCPY);
      return;
    }
    long to = call.nonNull("dst_ptr");
    long from = call.nonNull("src_ptr");
    Region all = Region.linear(0, size);
    SvmPart target = partOrHosts("dst_ptr", all);
    SvmPart source = partOrHosts("src_ptr", all);
    if (Long.compareUnsigned(Math.abs(to - from), size) < 0) {
      throw ErrorCode.MEM_COPY_OVERLAP.because(
          "dst_ptr and src_ptr are %s apart, so the %s of the copy overlap"
              .formatted(Words.bytes(Math.abs(to - from)), Words.bytes(size)));
    }
    if (source != null) {
      SvmCalls.warnOfUnmappedWrites(call, source.memory(), "the copy", false);
    } else if (target != null) {
      enqueue.borrowing(new HostArea(from, all));
    }
    enqueue
        .blockingIf("blocking_copy")
        .submitTransfer(
            CommandType.SVM_MEMCPY,
            transfers -> {
              if (source != null && target != null) {
                transfers.copy(source.memory(), source.region(), target.memory(), target.region());
              } else if (source != null) {
                transfers.read(source.memory(), source.region(), to, all);
              } else if (target != null) {
                transfers.write(target.memory(), target.region(), from, all);
              } else {
                transfers.copyInHost(from, to, size);
              }
            });
  }

  private void fill() {
    long unit = BufferCommands.patternSize(call);
    byte[] pattern = call.read(call.nonNull("pattern"), unit);
    long size = call.get("size");
    if (size == 0) {
      enqueue.submitMarker(CommandType.SVM_MEMFILL);
      return;
    }
    SvmPart part = part("svm_ptr", size);
    if (call.get("svm_ptr") % unit != 0 || size % unit != 0) {
      throw ErrorCode.INVALID_VALUE.because(
          "svm_ptr %s and size %d must be multiples of pattern_size %d"
              .formatted(Words.address(call.get("svm_ptr")), size, unit));
    }
    long start = part.region().start();
    if (part.memory().backing() == null
        && part.memory().mappings().hasWriterOver(start, start + size)) {
      call.warn(
          "svm_ptr is %s, which is still mapped for writing, so the unmap will undo this fill; unmap it first"
              .formatted(SvmPart.spell(part.memory(), call.get("svm_ptr"))));
    }
    enqueue.submitTransfer(
        CommandType.SVM_MEMFILL,
        transfers -> transfers.fill(part.memory(), part.region(), pattern));
  }

  private void map() {
    call.requirePositive("size");
    SvmPart part = part("svm_ptr", call.get("size"));
    MapCommands.map(enqueue, CommandType.SVM_MAP, part.memory(), part.region());
  }

  /** The specification has no error for an unmap with no map. */
  private void unmap() {
    ClMemory memory = part("svm_ptr", 0).memory();
    long address = call.get("svm_ptr");
    Optional<Mapping> mapping = memory.mappings().find(address);
    if (mapping.isPresent()) {
      enqueue.submitTransfer(
          CommandType.SVM_UNMAP, transfers -> transfers.unmap(memory, mapping.get()));
      memory.mappings().remove(address);
      return;
    }
    if (memory.backing() == null) {
      call.warn(
          "svm_ptr is %s, where no open map begins, so none of the host's writes reach the device"
              .formatted(SvmPart.spell(memory, address)));
    }
    enqueue.submitMarker(CommandType.SVM_UNMAP);
  }

  private void migrate() {
    long count = call.positiveLength("num_svm_pointers", "svm_pointers");
    long[] addresses = call.longs("svm_pointers", count);
    long[] sizes = call.get("sizes") == 0 ? new long[addresses.length] : call.longs("sizes", count);
    for (int i = 0; i < addresses.length; i++) {
      String name = "svm_pointers[" + i + "]";
      if (addresses[i] != 0 || sizes[i] != 0) {
        enqueue.using(SvmPart.at(enqueue.queue.context(), name, addresses[i], sizes[i]).memory());
      }
    }
    MapCommands.migrate(enqueue, CommandType.SVM_MIGRATE_MEM);
  }

  /** The command holds what it frees, so the host's reference can go at once. */
  private void free() {
    long count = call.length("num_svm_pointers", "svm_pointers", ErrorCode.INVALID_VALUE);
    long[] addresses = call.longs("svm_pointers", count);
    long function = call.get("pfn_free_func");
    List<ClMemory> allocations = allocationsAt(addresses, function != 0);
    allocations.forEach(enqueue::using);
    enqueue.submitTransfer(
        CommandType.SVM_FREE,
        transfers -> {
          transfers.freeing(allocations, call.checks());
          if (function != 0) {
            callBack(function, addresses);
          }
        });
    for (ClMemory memory : allocations) {
      if (function == 0 && heap.remove(memory)) {
        memory.release();
      }
    }
  }

  /** A host that frees them itself may pass any pointers. */
  private List<ClMemory> allocationsAt(long[] addresses, boolean hostFrees) {
    Set<ClMemory> allocations = new LinkedHashSet<>();
    for (int i = 0; i < addresses.length; i++) {
      String name = "svm_pointers[" + i + "]";
      ClMemory memory =
          hostFrees || addresses[i] == 0
              ? heap.find(addresses[i])
              : SvmCalls.toFree(heap, name, addresses[i]);
      if (memory != null && !allocations.add(memory) && !hostFrees) {
        throw ErrorCode.INVALID_VALUE.because(name + " is " + memory + " a second time");
      }
    }
    return List.copyOf(allocations);
  }

  /** The host's own array may be gone by now, so the function gets a copy. */
  private void callBack(long function, long[] addresses) {
    HostProcess host = call.client.host;
    long copy = host.allocate((addresses.length + 1L) * Long.BYTES, Long.BYTES);
    if (copy == 0) {
      throw ErrorCode.OUT_OF_HOST_MEMORY.because("the host has no room for a copy of svm_pointers");
    }
    host.write(copy, MemorySegment.ofArray(Bytes.longs(addresses)));
    host.confirmWrites();
    host.callBackLater(
        () -> host.free(copy),
        function,
        enqueue.queue.handle(),
        addresses.length,
        copy,
        call.get("user_data"));
  }
}
