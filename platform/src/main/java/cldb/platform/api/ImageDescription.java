package cldb.platform.api;

import cldb.platform.capabilities.DeviceInfo;
import cldb.platform.capabilities.DeviceQuery;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.RealDevice;
import cldb.platform.executor.Region;
import cldb.platform.objects.ImageLayout;
import cldb.platform.spec.ClException;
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
  /** The words of a {@code cl_image_desc}, as a 64-bit host has them. */
  private enum Word {
    TYPE,
    WIDTH,
    HEIGHT,
    DEPTH,
    ARRAY_SIZE,
    ROW_PITCH,
    SLICE_PITCH,
    LEVELS_AND_SAMPLES,
    BUFFER;

    long in(long[] words) {
      return words[ordinal()];
    }
  }

  static ImageDescription of(Call call) {
    return call.function.has("image_desc") ? ofStruct(call) : ofParameters(call);
  }

  private static ImageDescription ofParameters(Call call) {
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

  /** In a 32-bit host, the levels and the samples have a word each. */
  private static long[] read(Call call) {
    boolean isNarrow = call.wordBytes() < Long.BYTES;
    long[] words = call.longs("image_desc", Word.values().length + (isNarrow ? 1 : 0));
    if (isNarrow) {
      int samples = Word.BUFFER.ordinal();
      words[samples - 1] |= words[samples];
      words[samples] = words[samples + 1];
    }
    return words;
  }

  private static ImageDescription ofStruct(Call call) {
    if (call.get("image_desc") == 0) {
      throw ErrorCode.INVALID_IMAGE_DESCRIPTOR.because("image_desc is NULL");
    }
    long[] words = read(call);
    ImageKind kind =
        ImageKind.of(Word.TYPE.in(words) & 0xffff_ffffL)
            .orElseThrow(
                () ->
                    ErrorCode.INVALID_IMAGE_DESCRIPTOR.because(
                        "image_desc->image_type is no type of image"));
    if (Word.LEVELS_AND_SAMPLES.in(words) != 0) {
      throw ErrorCode.INVALID_IMAGE_DESCRIPTOR.because("num_mip_levels and num_samples must be 0");
    }
    if (Word.BUFFER.in(words) != 0
        && kind != ImageKind.IMAGE1D_BUFFER
        && kind != ImageKind.IMAGE2D) {
      throw ErrorCode.INVALID_IMAGE_DESCRIPTOR.because(
          "image_desc->buffer is not NULL, but only an image1d_buffer_t or an image2d_t can be"
              + " made from a buffer");
    }
    long depth = kind.isArray() ? Word.ARRAY_SIZE.in(words) : Word.DEPTH.in(words);
    return new ImageDescription(
        kind,
        Word.WIDTH.in(words),
        kind.hasHeight() ? Word.HEIGHT.in(words) : 1,
        kind.hasSlices() ? depth : 1,
        Word.ROW_PITCH.in(words),
        Word.SLICE_PITCH.in(words),
        Word.BUFFER.in(words));
  }

  ImageLayout layout(Call call, int order, int type) {
    int pixelSize = PixelFormats.pixelSize(order, type);
    long pitch = isPlaneOverBuffer() && rowPitch != 0 ? rowPitch : width * pixelSize;
    ImageLayout layout = new ImageLayout(kind, order, type, pixelSize, width, height, depth, pitch);
    if (call.function.has("image_desc")) {
      call.show("image_desc", () -> kind.typeName() + " of " + layout.extent());
    }
    try {
      requireLimits(call, layout);
    } catch (ClException refusal) {
      if (width < 1 || height < 1 || depth < 1) {
        throw refusal;
      }
      StatedLimit.passed(call, refusal, real -> tryOn(real, layout));
    }
    if (isPlaneOverBuffer()) {
      requirePitch(call, layout);
    }
    return layout;
  }

  boolean isPlaneOverBuffer() {
    return kind == ImageKind.IMAGE2D && memory != 0;
  }

  private void requirePitch(Call call, ImageLayout layout) {
    if (call.deviceInfo().limit(DeviceQuery.IMAGE_PITCH_ALIGNMENT) == 0) {
      throw ErrorCode.INVALID_OPERATION.because(
          "image_desc->buffer is not NULL, but the device does not offer cl_khr_image2d_from_buffer");
    }
    long pitch = layout.rowPitch();
    if (pitch < width * layout.pixelSize() || pitch % layout.pixelSize() != 0) {
      throw ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR.because(pitchMisfit(pitch, layout));
    }
    if (!layout.whole().fitsIn(Long.MAX_VALUE)) {
      throw ErrorCode.INVALID_IMAGE_DESCRIPTOR.because(
          "no buffer has rows of " + Words.bytes(pitch));
    }
  }

  private String pitchMisfit(long pitch, ImageLayout layout) {
    return "the row pitch "
        + pitch
        + " is not "
        + width
        + " or more whole pixels of "
        + Words.bytes(layout.pixelSize());
  }

  private void tryOn(RealDevice real, ImageLayout layout) {
    try (DeviceMemory pixels =
        kind == ImageKind.IMAGE1D_BUFFER ? real.createBuffer(layout.whole().size()) : null) {
      real.createImage(layout.onDevice(pixels)).close();
    }
  }

  private void requireLimits(Call call, ImageLayout layout) {
    DeviceInfo device = call.deviceInfo();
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
      throw invalid(call).because(pitchMisfit(row, layout));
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
    long most = call.deviceInfo().limit(limit);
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
