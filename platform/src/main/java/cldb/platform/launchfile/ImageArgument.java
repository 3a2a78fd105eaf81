package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ChannelType;
import cldb.engine.builtins.image.ImageFormat;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.ScalarType;
import cldb.platform.data.Elements;
import cldb.platform.data.NpyFile;
import cldb.platform.data.Pictures;
import cldb.platform.data.PngFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An image in a launch file. A {@code .png} or {@code .npy} file suggests its size and format. */
final class ImageArgument {
  static final List<String> ATTRIBUTES =
      InitialContents.attributesAnd(
          "width",
          "height",
          "depth",
          "arraySize",
          "channelOrder",
          "channelType",
          "buffer",
          "offset",
          "rowPitch",
          "print",
          "save");

  private final Attribute value;
  private final ImageType type;

  /** The attributes that give the size, outermost first. */
  private final List<String> axes;

  private @Nullable Attribute png;
  private List<Long> fileSizes = List.of();
  private ChannelOrder usualOrder = ChannelOrder.RGBA;
  private ChannelType usualType = ChannelType.FLOAT;

  ImageArgument(Attribute value, ImageType type) {
    this.value = value;
    this.type = type;
    this.axes = axesOf(type);
  }

  static List<String> axesOf(ImageType type) {
    return switch (type.kind()) {
      case IMAGE1D, IMAGE1D_BUFFER -> List.of("width");
      case IMAGE1D_ARRAY -> List.of("arraySize", "width");
      case IMAGE2D, IMAGE2D_DEPTH -> List.of("height", "width");
      case IMAGE2D_ARRAY, IMAGE2D_ARRAY_DEPTH -> List.of("arraySize", "height", "width");
      case IMAGE3D -> List.of("depth", "height", "width");
    };
  }

  Argument bind(Variable parameter, ArgumentBinding binding, BufferArguments buffers) {
    if (!value.json().isJsonObject()) {
      throw value.expected("an image, such as { \"file\": \"photo.png\" }");
    }
    value.allowOnly(ATTRIBUTES, "attribute");
    value.optional("file").ifPresent(this::learnFrom);
    ImageFormat format = format();
    List<Long> sizes = sizes();
    long rowPitch = rowPitch(format, sizes.getLast());
    long bytes =
        sizes.subList(0, sizes.size() - 1).stream().reduce(rowPitch, BufferArguments::bytesOf);
    Buffer pixels =
        value
            .optional("buffer")
            .map(name -> buffers.shared(value, name, Optional.of(bytes)))
            .orElseGet(() -> binding.allocate(bytes, value::error));
    var elements = new Elements(Pictures.pixelType(format), pixels.segment());
    fill(format, sizes, elements);
    int width = sizes.getLast().intValue();
    binding.addMemory(parameter, elements);
    Outputs.add(
        value,
        parameter.name(),
        elements,
        sizes,
        () -> out -> Pictures.writeImage(format, pixels.segment(), width, out),
        binding);
    return new Argument.ImageMemory(
        image(pixels, format, sizes, rowPitch), Access.valueOf(type.access().name()));
  }

  /** Rows with gaps lie in a shared buffer, and have no contents or outputs of their own. */
  private long rowPitch(ImageFormat format, long width) {
    long packed = width * format.pixelSize();
    Attribute given = value.member("rowPitch");
    if (given == null) {
      return packed;
    }
    if (!axes.equals(List.of("height", "width")) || value.member("buffer") == null) {
      throw given.error("only a 2-D image over a \"buffer\" has a row pitch");
    }
    for (String own : InitialContents.attributesAnd("print", "save")) {
      if (value.member(own) != null) {
        throw given.error("an image with a row pitch takes no \"" + own + "\"; its buffer does");
      }
    }
    long pitch = given.integer(packed);
    if (pitch % format.pixelSize() != 0) {
      throw given.error("it is no multiple of a pixel's " + format.pixelSize() + " bytes");
    }
    return pitch;
  }

  private void learnFrom(Attribute file) {
    try {
      if (InputFiles.hasExtension(file.file(), ".png")) {
        png = file;
        PngFile.Shape picture = PngFile.shapeOf(file.file());
        fileSizes = List.of((long) picture.height(), (long) picture.width());
        usualType = picture.isDeep() ? ChannelType.UNORM_INT16 : ChannelType.UNORM_INT8;
      } else if (InputFiles.hasExtension(file.file(), ".npy")) {
        var array = new NpyFile(file.file());
        fileSizes = array.shape();
        long channels = fileSizes.size() == axes.size() ? 1 : 4;
        if (fileSizes.size() == axes.size() + 1) {
          channels = fileSizes.getLast();
          fileSizes = fileSizes.subList(0, axes.size());
        }
        if (channels == 3) {
          throw file.error("an image has 1, 2 or 4 channels, and this array has 3; add an alpha");
        }
        usualOrder = channels == 1 ? ChannelOrder.R : channels == 2 ? ChannelOrder.RG : usualOrder;
        usualType = array.scalar().map(ImageArgument::channelTypeOf).orElse(usualType);
      }
    } catch (IOException e) {
      throw FileContents.unreadable(file, e);
    }
  }

  private static ChannelType channelTypeOf(ScalarType scalar) {
    return switch (scalar) {
      case BOOL, UCHAR -> ChannelType.UNORM_INT8;
      case CHAR -> ChannelType.SNORM_INT8;
      case USHORT -> ChannelType.UNORM_INT16;
      case SHORT -> ChannelType.SNORM_INT16;
      case UINT, ULONG -> ChannelType.UNSIGNED_INT32;
      case INT, LONG -> ChannelType.SIGNED_INT32;
      case HALF -> ChannelType.HALF_FLOAT;
      case FLOAT, DOUBLE -> ChannelType.FLOAT;
    };
  }

  private ImageFormat format() {
    boolean isDepth = type.kind().name().endsWith("DEPTH");
    var format =
        new ImageFormat(
            value
                .optional("channelOrder")
                .map(it -> it.choice(ChannelOrder.values()))
                .orElse(isDepth ? ChannelOrder.DEPTH : usualOrder),
            value
                .optional("channelType")
                .map(it -> it.choice(ChannelType.values()))
                .orElse(isDepth ? ChannelType.FLOAT : usualType));
    if (!ImageFormat.supported().contains(format)) {
      throw value.error(
          "no image has the channel order %s with the type %s"
              .formatted(Attribute.nameOf(format.order()), Attribute.nameOf(format.type())));
    }
    return format;
  }

  private List<Long> sizes() {
    for (String axis : List.of("height", "depth", "arraySize")) {
      Attribute stray = value.member(axis);
      if (stray != null && !axes.contains(axis) && stray.integer(0) > 1) {
        throw stray.error("an " + type.kind() + " has no " + axis);
      }
    }
    var sizes = new ArrayList<Long>();
    for (String axis : axes) {
      int inFile = fileSizes.size() - axes.size() + sizes.size();
      long size =
          value
              .optional(axis)
              .map(it -> it.integer(1))
              .or(() -> inFile < 0 ? Optional.empty() : Optional.of(fileSizes.get(inFile)))
              .orElseThrow(() -> value.error("an " + type.kind() + " needs \"" + axis + "\""));
      if (size > Integer.MAX_VALUE) {
        throw value.error("its " + axis + " is more than " + Integer.MAX_VALUE);
      }
      sizes.add(size);
    }
    return sizes;
  }

  private void fill(ImageFormat format, List<Long> sizes, Elements elements) {
    if (png == null) {
      InitialContents.of(value, elements.type()).fill(elements);
      return;
    }
    value.oneOf(InitialContents.KINDS);
    if (!fileSizes.getLast().equals(sizes.getLast())
        || fileSizes.getFirst() != elements.count() / sizes.getLast()) {
      throw png.error(
          "the picture is %d wide and %d high, which is not the image's size"
              .formatted(fileSizes.getLast(), fileSizes.getFirst()));
    }
    try {
      Pictures.readImage(png.file(), format, elements.memory());
    } catch (IOException e) {
      throw FileContents.unreadable(png, e);
    }
  }

  private Image image(Buffer pixels, ImageFormat format, List<Long> sizes, long rowPitch) {
    int width = sizes.getLast().intValue();
    int height = axes.contains("height") ? sizes.get(axes.indexOf("height")).intValue() : 1;
    Image.Shape shape =
        switch (type.kind()) {
          case IMAGE1D -> Image.Shape.IMAGE_1D;
          case IMAGE1D_BUFFER -> Image.Shape.IMAGE_1D_BUFFER;
          case IMAGE1D_ARRAY -> Image.Shape.IMAGE_1D_ARRAY;
          case IMAGE2D, IMAGE2D_DEPTH -> Image.Shape.IMAGE_2D;
          case IMAGE2D_ARRAY, IMAGE2D_ARRAY_DEPTH -> Image.Shape.IMAGE_2D_ARRAY;
          case IMAGE3D -> Image.Shape.IMAGE_3D;
        };
    return new Image(
        pixels,
        shape,
        format.order().code(),
        format.type().code(),
        format.pixelSize(),
        width,
        height,
        (int) (pixels.size() / (rowPitch * height)),
        rowPitch,
        rowPitch * height);
  }
}
