package cldb.platform.api;

import cldb.platform.executor.Region;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.Mappings.Mapping;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.MapFlags;
import cldb.platform.spec.Words;

/** The commands that map, unmap and migrate memory objects. */
final class MapCommands {
  private MapCommands() {}

  static void declare(ApiFunctions table) {
    table.add(
        56,
        """
        clEnqueueMapBuffer(handle command_queue, handle buffer, bool blocking_map,
            mapflags map_flags, size offset, size size, EVENTS, pointer errcode_ret)
        """,
        MapCommands::mapBuffer);
    table.add(
        57,
        """
        clEnqueueMapImage(handle command_queue, handle image, bool blocking_map,
            mapflags map_flags, triple origin, triple region, pointer image_row_pitch,
            pointer image_slice_pitch, EVENTS, pointer errcode_ret)
        """,
        MapCommands::mapImage);
    table.add(
        58,
        "clEnqueueUnmapMemObject(handle command_queue, handle memobj, pointer mapped_ptr, EVENTS)",
        MapCommands::unmap);
    table.add(
        104,
        """
        clEnqueueMigrateMemObjects(handle command_queue, uint num_mem_objects,
            handles[num_mem_objects] mem_objects, migrationflags flags, EVENTS)
        """,
        MapCommands::migrate);
  }

  private static void mapBuffer(Call call) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory buffer = enqueue.buffer("buffer");
    call.requirePositive("size");
    map(
        enqueue,
        CommandType.MAP_BUFFER,
        buffer,
        BufferCommands.inside(buffer, Region.linear(call.get("offset"), call.get("size"))));
  }

  private static void mapImage(Call call) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory image = enqueue.using(ImageCalls.image(call, "image"));
    Region region = ImageCommands.region(call, image, "origin");
    boolean hasSlices = ImageCalls.layout(image).kind().hasSlices();
    if (hasSlices) {
      call.nonNull("image_slice_pitch");
    }
    call.write(call.nonNull("image_row_pitch"), call.words(image.asHostSees(region).rowPitch()));
    call.output(
        "image_slice_pitch", call.words(hasSlices ? image.asHostSees(region).slicePitch() : 0));
    map(enqueue, CommandType.MAP_IMAGE, image, region);
  }

  static void map(Enqueue enqueue, CommandType type, ClMemory memory, Region region) {
    Call call = enqueue.call;
    long flags = call.get("map_flags");
    if (Long.compareUnsigned(flags, MapFlags.WRITE_INVALIDATE_REGION) > 0) {
      throw ErrorCode.INVALID_VALUE.because(
          "the map_flags " + MapFlags.NAMES.spell(flags) + " do not go together");
    }
    Enqueue.requireHostAccess(memory, (flags & MapFlags.READ) != 0, flags > MapFlags.READ);
    Mapping mapping = memory.mappings().place(call.client.host, region, flags != MapFlags.READ);
    boolean shows = flags != MapFlags.WRITE_INVALIDATE_REGION;
    if (shows) {
      SvmCalls.warnOfUnmappedWrites(call, memory, "the map", false);
    }
    memory.context().svm().noteMap(memory);
    enqueue
        .blockingIf("blocking_map")
        .submitTransfer(type, transfers -> transfers.map(memory, mapping, shows));
    memory.mappings().add(mapping);
    call.result = mapping.pointer();
  }

  private static void unmap(Call call) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory memory = enqueue.using(call.memory("memobj"));
    long pointer = call.get("mapped_ptr");
    Mapping mapping =
        memory
            .mappings()
            .find(pointer)
            .orElseThrow(
                () ->
                    ErrorCode.INVALID_VALUE.because(
                        "mapped_ptr is "
                            + Words.address(pointer)
                            + ", which no open map of "
                            + memory
                            + " has returned"));
    enqueue.submitTransfer(
        CommandType.UNMAP_MEM_OBJECT, transfers -> transfers.unmap(memory, mapping));
    memory.mappings().remove(pointer);
  }

  /** Memory moves when it is needed, so this only takes its place in the queue. */
  private static void migrate(Call call) {
    Enqueue enqueue = new Enqueue(call);
    long count = call.positiveLength("num_mem_objects", "mem_objects");
    call.objects("mem_objects", count, ClMemory.class, ErrorCode.INVALID_MEM_OBJECT)
        .forEach(enqueue::using);
    migrate(enqueue, CommandType.MIGRATE_MEM_OBJECTS);
  }

  static void migrate(Enqueue enqueue, CommandType type) {
    Call call = enqueue.call;
    if ((call.get("flags") & ~MapFlags.MIGRATION_NAMES.known()) != 0) {
      throw ErrorCode.INVALID_VALUE.because(
          "flags is " + MapFlags.MIGRATION_NAMES.spell(call.get("flags")));
    }
    enqueue.submitMarker(type);
  }
}
