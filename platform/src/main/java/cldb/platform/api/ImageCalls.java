package cldb.platform.api;

import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ImageFormat;
import cldb.platform.executor.RealDevice;
import cldb.platform.executor.Region;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.ImageLayout;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.ImageKind;
import cldb.platform.spec.MemoryFlags;
import cldb.platform.spec.PixelFormats;
import cldb.platform.spec.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/** The calls that make images and ask about them. */
final class ImageCalls {
  private enum Info {
    FORMAT,
    ELEMENT_SIZE,
    ROW_PITCH,
    SLICE_PITCH,
    WIDTH,
    HEIGHT,
    DEPTH,
    ARRAY_SIZE,
    BUFFER,
    NUM_MIP_LEVELS,
    NUM_SAMPLES
  }

  private static final Codes<Info> INFO = Codes.of("CL_IMAGE_", 0x1110, Info.values());

  private ImageCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        96,
        """
        clCreateImage(handle context, memflags flags, pointer image_format, pointer image_desc,
            pointer host_ptr, pointer errcode_ret)
        """,
        ImageCalls::create);
    table.add(
        147,
        """
        clCreateImageWithProperties(handle context, pointer properties, memflags flags,
            pointer image_format, pointer image_desc, pointer host_ptr, pointer errcode_ret)
        """,
        ImageCalls::create);
    table.add(
        15,
        """
        clCreateImage2D(handle context, memflags flags, pointer image_format, size image_width,
            size image_height, size image_row_pitch, pointer host_ptr, pointer errcode_ret)
        """,
        ImageCalls::create);
    table.add(
        16,
        """
        clCreateImage3D(handle context, memflags flags, pointer image_format, size image_width,
            size image_height, size image_depth, size image_row_pitch, size image_slice_pitch,
            pointer host_ptr, pointer errcode_ret)
        """,
        ImageCalls::create);
    table.add(
        19,
        """
        clGetSupportedImageFormats(handle context, memflags flags, name image_type,
            uint num_entries, pointer image_formats, pointer num_image_formats)
        """,
        ImageCalls::listFormats);
    table.add(21, "clGetImageInfo(handle image, QUERY)", ImageCalls::info);
  }

  static ClMemory image(Call call, String parameter) {
    ClMemory memory = call.memory(parameter);
    if (memory.image() == null) {
      throw ErrorCode.INVALID_MEM_OBJECT.because(
          parameter + " is " + memory + ", which is not an image");
    }
    return memory;
  }

  static ImageLayout layout(ClMemory image) {
    return Objects.requireNonNull(image.image());
  }

  private static void create(Call call) {
    call.context();
    long[] properties = BufferCalls.properties(call);
    long flags = BufferCalls.flags(call);
    if (call.get("image_format") == 0) {
      throw ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR.because("image_format is NULL");
    }
    ByteBuffer format = Bytes.wrap(call.read(call.get("image_format"), 2 * Integer.BYTES));
    int order = format.getInt();
    int type = format.getInt();
    call.show("image_format", () -> PixelFormats.spell(order, type));
    if (PixelFormats.pixelSize(order, type) == 0) {
      throw ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR.because(
          PixelFormats.spell(order, type) + " is not an image format");
    }
    ImageDescription description = ImageDescription.of(call);
    ImageLayout layout = description.layout(call, order, type);
    BufferCalls.requireHostPointer(call, flags);
    requireSupported(call, flags, layout);
    if (layout.kind() == ImageKind.IMAGE1D_BUFFER || description.isPlaneOverBuffer()) {
      createOverBuffer(call, description.memory(), flags, layout, properties);
      return;
    }
    Region inHost = description.hostRegion(call, layout);
    SvmPart svm =
        (flags & MemoryFlags.USE_HOST_PTR) == 0
            ? null
            : SvmPart.coarseGrained(call.context(), call.get("host_ptr"), inHost);
    if (svm == null) {
      BufferCalls.allocate(call, flags, layout, inHost, properties);
    } else {
      createOverSvm(call, svm, flags, layout, properties);
    }
  }

  /** The image is that memory, as a buffer would be. */
  private static void createOverSvm(
      Call call, SvmPart svm, long flags, ImageLayout packed, long[] properties) {
    Region bytes = svm.region();
    if (bytes.span() != bytes.size()) {
      throw ErrorCode.INVALID_HOST_PTR.because(
          "host_ptr lies in %s, where cldb makes no image with gaps between its rows; make a 2-D image over a buffer there"
              .formatted(svm.memory()));
    }
    call.returns(svm.memory().view(flags, bytes.start(), bytes.size(), packed, properties));
  }

  private static void requireSupported(Call call, long flags, ImageLayout layout) {
    int order = layout.channelOrder();
    int type = layout.channelType();
    int[] supported = formats(call, flags, layout.kind());
    if (IntStream.range(0, supported.length / 2)
        .noneMatch(i -> supported[2 * i] == order && supported[2 * i + 1] == type)) {
      throw ErrorCode.IMAGE_FORMAT_NOT_SUPPORTED.because(
          "the device has no images of the format "
              + PixelFormats.spell(order, type)
              + " for an "
              + layout.kind().typeName());
    }
  }

  private static void createOverBuffer(
      Call call, long handle, long flags, ImageLayout layout, long[] properties) {
    ClMemory buffer =
        call.client.object(
            call, "image_desc->buffer", handle, ClMemory.class, ErrorCode.INVALID_IMAGE_DESCRIPTOR);
    Client.requireSameContext(buffer, call.context());
    if (buffer.image() != null && layout.kind() == ImageKind.IMAGE2D) {
      throw ErrorCode.INVALID_OPERATION.because(
          "image_desc->buffer is " + buffer + ", but cldb makes no image from another image");
    }
    long size = layout.rowPitch() * layout.height();
    if (buffer.image() != null || buffer.size() < size) {
      throw ErrorCode.INVALID_IMAGE_DESCRIPTOR.because(
          buffer + " is not a buffer of at least " + Words.bytes(size));
    }
    call.returns(
        buffer.view(BufferCalls.inheritedFlags(flags, buffer), 0, size, layout, properties));
  }

  /** Channel order and channel type, in turns. */
  private static int[] formats(Call call, long flags, ImageKind kind) {
    RealDevice real = call.client.platform.device.real();
    if (real != null) {
      long access = flags & (MemoryFlags.KERNEL_ACCESS | MemoryFlags.KERNEL_READ_AND_WRITE);
      return real.imageFormats(access == 0 ? MemoryFlags.READ_WRITE : access, kind.code());
    }
    boolean hasDepth = kind == ImageKind.IMAGE2D || kind == ImageKind.IMAGE2D_ARRAY;
    return ImageFormat.supported().stream()
        .filter(format -> hasDepth || format.order() != ChannelOrder.DEPTH)
        .flatMapToInt(format -> IntStream.of(format.order().code(), format.type().code()))
        .toArray();
  }

  private static void listFormats(Call call) {
    call.context();
    BufferCalls.flags(call);
    ImageKind kind =
        ImageKind.of(call.get("image_type"))
            .orElseThrow(
                () ->
                    ErrorCode.INVALID_VALUE.because(
                        "image_type is "
                            + Words.address(call.get("image_type"))
                            + ", which is no type of image"));
    call.show("image_type", () -> "CL_MEM_OBJECT_" + kind);
    if (call.get("num_entries") == 0 && call.get("image_formats") != 0) {
      throw ErrorCode.INVALID_VALUE.because("num_entries is 0, but image_formats is not NULL");
    }
    int[] formats = formats(call, call.get("flags"), kind);
    call.output(
        "image_formats",
        Bytes.ints(
            Arrays.copyOf(formats, (int) Math.min(formats.length, 2 * call.get("num_entries")))));
    call.output("num_image_formats", Bytes.ints(formats.length / 2));
  }

  private static void info(Call call) {
    ClMemory image = image(call, "image");
    ImageLayout layout = layout(image);
    ImageKind kind = layout.kind();
    Region seen = image.asHostSees(layout.whole());
    ClMemory buffer = image.viewed();
    call.answer(
        switch (INFO.asked(call)) {
          case FORMAT -> Bytes.ints(layout.channelOrder(), layout.channelType());
          case ELEMENT_SIZE -> call.words(layout.pixelSize());
          case ROW_PITCH -> call.words(seen.rowPitch());
          case SLICE_PITCH -> call.words(kind.hasSlices() ? seen.slicePitch() : 0);
          case WIDTH -> call.words(layout.width());
          case HEIGHT -> call.words(kind.hasHeight() ? layout.height() : 0);
          case DEPTH -> call.words(kind == ImageKind.IMAGE3D ? layout.depth() : 0);
          case ARRAY_SIZE -> call.words(kind.isArray() ? layout.depth() : 0);
          case BUFFER -> call.words(buffer == null ? 0 : buffer.handle());
          case NUM_MIP_LEVELS, NUM_SAMPLES -> Bytes.ints(0);
        });
  }
}
