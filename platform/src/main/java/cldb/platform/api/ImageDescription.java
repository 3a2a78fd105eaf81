package cldb.platform.api;

import cldb.platform.capabilities.DeviceInfo;
import cldb.platform.capabilities.DeviceQuery;
import cldb.platform.executor.Region;
import cldb.platform.objects.ImageLayout;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.ImageKind;
import cldb.platform.spec.PixelFormats;
import cldb.platform.spec.Words;

/**
 * A {@code cl_image_desc}, or the parameters that stand for one in OpenCL 1.1.
 *
 * @param depth the depth or the layers; sizes that the kind lacks are 1
 * @param memory the handle of the buffer that it is to be made from
 */
record ImageDescription(
    ImageKind kind,
    long width,
    long height,
    long depth,
    long rowPitch,
    long slicePitch,
    long memory) {
  private static final int WORDS = 9;

  static ImageDescription of(Call call) {
    if (!call.function.has("image_desc")) {
      boolean deep = call.function.has("image_depth");
      return new ImageDescription(
          deep ? ImageKind.IMAGE3D : ImageKind.IMAGE2D,
          call.get("image_width"),
          call.get("image_height"),
          deep ? call.get("image_depth") : 1,
          call.get("image_row_pitch"),
          call.getIfDeclared("image_slice_pitch"),
          0);
    }
    if (call.get("image_desc") == 0) {
      throw ErrorCode.INVALID_IMAGE_DESCRIPTOR.because("image_desc is NULL");
    }
    long[] words = call.longs("image_desc", WORDS);
    ImageKind kind =
        ImageKind.of(words[0] & 0xffff_ffffL)
            .orElseThrow(
                () ->
                    ErrorCode.INVALID_IMAGE_DESCRIPTOR.because(
                        "image_desc->image_type is no type of image"));
    if (words[7] != 0) {
      throw ErrorCode.INVALID_IMAGE_DESCRIPTOR.because("num_mip_levels and num_samples must be 0");
    }
    if (words[8] != 0 && kind != ImageKind.IMAGE1D_BUFFER) {
      throw (kind == ImageKind.IMAGE2D
              ? ErrorCode.INVALID_OPERATION
              : ErrorCode.INVALID_IMAGE_DESCRIPTOR)
          .because(
              "image_desc->buffer is not NULL, but only an image1d_buffer_t can be made from"
                  + " another memory object");
    }
    long depth = kind.isArray() ? words[4] : words[3];
    return new ImageDescription(
        kind,
        words[1],
        kind.hasHeight() ? words[2] : 1,
        kind.hasSlices() ? depth : 1,
        words[5],
        words[6],
        words[8]);
  }

  ImageLayout layout(Call call, int order, int type) {
    ImageLayout layout =
        new ImageLayout(
            kind, order, type, PixelFormats.pixelSize(order, type), width, height, depth);
    if (call.function.has("image_desc")) {
      call.show("image_desc", () -> kind.typeName() + " of " + layout.extent());
    }
    DeviceInfo device = call.client.platform.deviceInfo;
    boolean deep = kind == ImageKind.IMAGE3D;
    DeviceQuery widths =
        kind == ImageKind.IMAGE1D_BUFFER
            ? DeviceQuery.IMAGE_MAX_BUFFER_SIZE
            : DeviceQuery.IMAGE2D_MAX_WIDTH;
    requireSize(call, "width", width, deep ? DeviceQuery.IMAGE3D_MAX_WIDTH : widths);
    requireSize(
        call,
        "height",
        height,
        deep ? DeviceQuery.IMAGE3D_MAX_HEIGHT : DeviceQuery.IMAGE2D_MAX_HEIGHT);
    requireSize(
        call,
        deep ? "depth" : "array size",
        depth,
        deep ? DeviceQuery.IMAGE3D_MAX_DEPTH : DeviceQuery.IMAGE_MAX_ARRAY_SIZE);
    if (!device.canAllocate(layout.whole().size())) {
      throw ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE.because(
          "an image of "
              + layout.extent()
              + " takes "
              + Words.bytes(layout.whole().size())
              + ", more than CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    }
    return layout;
  }

  /** How the pixels lie behind {@code host_ptr}. */
  Region hostRegion(Call call, ImageLayout layout) {
    Region packed = layout.whole();
    long givenSlicePitch = kind.hasSlices() ? slicePitch : 0;
    if (call.get("host_ptr") == 0 && (rowPitch != 0 || givenSlicePitch != 0)) {
      throw invalid(call).because("the pitches must be 0 when host_ptr is NULL");
    }
    long row = rowPitch == 0 ? packed.rowPitch() : rowPitch;
    long slice = givenSlicePitch == 0 ? row * height : givenSlicePitch;
    if (row < packed.rowPitch() || row % layout.pixelSize() != 0) {
      throw invalid(call)
          .because(
              "the row pitch "
                  + row
                  + " is not "
                  + width
                  + " or more whole pixels of "
                  + Words.bytes(layout.pixelSize()));
    }
    if (slice < row * height
        || slice % row != 0
        || !packed.withPitches(row, slice).fitsIn(Long.MAX_VALUE)) {
      throw invalid(call)
          .because(
              "the slice pitch "
                  + slice
                  + " is not "
                  + height
                  + " or more whole rows of "
                  + Words.bytes(row));
    }
    return packed.withPitches(row, slice);
  }

  private static void requireSize(Call call, String what, long size, DeviceQuery limit) {
    long most = call.client.platform.deviceInfo.limit(limit);
    if (size < 1 || size > most) {
      throw (size == 0 ? invalid(call) : ErrorCode.INVALID_IMAGE_SIZE)
          .because(
              "the image's "
                  + what
                  + " is "
                  + Long.toUnsignedString(size)
                  + ", but must be from 1 to "
                  + most);
    }
  }

  private static ErrorCode invalid(Call call) {
    return call.function.has("image_desc")
        ? ErrorCode.INVALID_IMAGE_DESCRIPTOR
        : ErrorCode.INVALID_IMAGE_SIZE;
  }
}
