package cldb.platform.api;

import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ImageFormat;
import cldb.platform.executor.Region;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.ImageLayout;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.CommandType;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.ImageKind;
import cldb.platform.spec.PixelFormats;
import cldb.platform.spec.Words;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The commands that read, write, copy and fill images. */
final class ImageCommands {
  private static final int COLOUR_BYTES = 4 * Integer.BYTES;

  private ImageCommands() {}

  static void declare(ApiFunctions table) {
    table.add(
        51,
        """
        clEnqueueReadImage(handle command_queue, handle image, bool blocking_read,
            triple origin, triple region, size row_pitch, size slice_pitch, pointer ptr, EVENTS)
        """,
        call -> transfer(call, CommandType.READ_IMAGE, ""));
    table.add(
        52,
        """
        clEnqueueWriteImage(handle command_queue, handle image, bool blocking_write,
            triple origin, triple region, size input_row_pitch, size input_slice_pitch,
            pointer ptr, EVENTS)
        """,
        call -> transfer(call, CommandType.WRITE_IMAGE, "input_"));
    table.add(
        53,
        """
        clEnqueueCopyImage(handle command_queue, handle src_image, handle dst_image,
            triple src_origin, triple dst_origin, triple region, EVENTS)
        """,
        ImageCommands::copy);
    table.add(
        54,
        """
        clEnqueueCopyImageToBuffer(handle command_queue, handle src_image, handle dst_buffer,
            triple src_origin, triple region, size dst_offset, EVENTS)
        """,
        ImageCommands::copyToBuffer);
    table.add(
        55,
        """
        clEnqueueCopyBufferToImage(handle command_queue, handle src_buffer, handle dst_image,
            size src_offset, triple dst_origin, triple region, EVENTS)
        """,
        ImageCommands::copyFromBuffer);
    table.add(
        103,
        """
        clEnqueueFillImage(handle command_queue, handle image, pointer fill_color,
            triple origin, triple region, EVENTS)
        """,
        ImageCommands::fill);
  }

  /** The bytes of the call's {@code region} at an origin in an image. */
  static Region region(Call call, ClMemory image, String originName) {
    ImageLayout layout = ImageCalls.layout(image);
    long[] origin = call.longs(originName, 3);
    long[] extent = BufferCommands.extent(call);
    boolean layersInY = layout.kind() == ImageKind.IMAGE1D_ARRAY;
    int y = layersInY ? 2 : 1;
    int z = layersInY ? 1 : 2;
    if (!fits(origin[0], extent[0], layout.width())
        || !fits(origin[y], extent[y], layout.height())
        || !fits(origin[z], extent[z], layout.depth())) {
      throw ErrorCode.INVALID_VALUE.because(
          "region "
              + Words.sizes(extent)
              + " at "
              + originName
              + " "
              + Words.sizes(origin)
              + " is outside "
              + image
              + ", which has "
              + layout.extent()
              + " pixels");
    }
    return layout.region(origin[0], origin[y], origin[z], extent[0], extent[y], extent[z]);
  }

  private static boolean fits(long origin, long extent, long size) {
    return origin >= 0 && extent >= 0 && origin <= size - extent;
  }

  private static ClMemory image(Enqueue enqueue, String parameter) {
    return enqueue.using(ImageCalls.image(enqueue.call, parameter));
  }

  private static void transfer(Call call, CommandType type, String prefix) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory image = image(enqueue, "image");
    Region region = region(call, image, "origin");
    long rowPitch =
        call.get(prefix + "row_pitch") == 0 ? region.width() : call.get(prefix + "row_pitch");
    long givenSlicePitch =
        ImageCalls.layout(image).kind().hasSlices() ? call.get(prefix + "slice_pitch") : 0;
    long slicePitch = givenSlicePitch == 0 ? rowPitch * region.rows() : givenSlicePitch;
    Region hostRegion = region.packedAt(0).withPitches(rowPitch, slicePitch);
    if (rowPitch < region.width()
        || slicePitch < rowPitch * region.rows()
        || !hostRegion.fitsIn(Long.MAX_VALUE)) {
      throw ErrorCode.INVALID_VALUE.because(
          "the pitches "
              + Words.sizes(rowPitch, slicePitch)
              + " do not suit "
              + Words.count(region.rows(), "row")
              + " of "
              + Words.bytes(region.width()));
    }
    BufferCommands.transfer(enqueue, type, image, region, hostRegion);
  }

  private static void copy(Call call) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory source = image(enqueue, "src_image");
    ClMemory target = image(enqueue, "dst_image");
    if (!format(source).equals(format(target))) {
      throw ErrorCode.IMAGE_FORMAT_MISMATCH.because(
          source
              + " has the format "
              + format(source)
              + ", but "
              + target
              + " has "
              + format(target));
    }
    BufferCommands.copy(
        enqueue,
        CommandType.COPY_IMAGE,
        source,
        region(call, source, "src_origin"),
        target,
        region(call, target, "dst_origin"));
  }

  private static String format(ClMemory image) {
    ImageLayout layout = ImageCalls.layout(image);
    return PixelFormats.spell(layout.channelOrder(), layout.channelType());
  }

  private static void copyToBuffer(Call call) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory source = image(enqueue, "src_image");
    ClMemory target = enqueue.buffer("dst_buffer");
    Region from = region(call, source, "src_origin");
    BufferCommands.copy(
        enqueue,
        CommandType.COPY_IMAGE_TO_BUFFER,
        source,
        from,
        target,
        BufferCommands.inside(target, from.packedAt(call.get("dst_offset"))));
  }

  private static void copyFromBuffer(Call call) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory source = enqueue.buffer("src_buffer");
    ClMemory target = image(enqueue, "dst_image");
    Region to = region(call, target, "dst_origin");
    BufferCommands.copy(
        enqueue,
        CommandType.COPY_BUFFER_TO_IMAGE,
        source,
        BufferCommands.inside(source, to.packedAt(call.get("src_offset"))),
        target,
        to);
  }

  private static void fill(Call call) {
    Enqueue enqueue = new Enqueue(call);
    ClMemory image = image(enqueue, "image");
    ImageLayout layout = ImageCalls.layout(image);
    long address = call.nonNull("fill_color");
    Region region = region(call, image, "origin");
    ImageFormat format =
        ImageFormat.of(layout.channelOrder(), layout.channelType())
            .orElseThrow(
                () ->
                    ErrorCode.IMAGE_FORMAT_NOT_SUPPORTED.because(
                        "cldb cannot fill an image of the format " + format(image)));
    int given = format.order() == ChannelOrder.DEPTH ? Float.BYTES : COLOUR_BYTES;
    ByteBuffer colour = Bytes.wrap(Arrays.copyOf(call.read(address, given), COLOUR_BYTES));
    byte[] pixel = new byte[layout.pixelSize()];
    format.write(
        MemorySegment.ofArray(pixel),
        0,
        colour.getInt(),
        colour.getInt(),
        colour.getInt(),
        colour.getInt());
    enqueue.submitTransfer(
        CommandType.FILL_IMAGE, transfers -> transfers.fill(image, region, pixel));
  }
}
