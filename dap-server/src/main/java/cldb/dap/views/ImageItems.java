package cldb.dap.views;

import cldb.debugger.StoppedLaunch;
import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ChannelType;
import cldb.engine.builtins.image.ImageFormat;
import cldb.frontend.types.ScalarType;
import java.lang.foreign.MemorySegment;
import java.util.Locale;

/** An image's pixels, with the values that a kernel reads. Slices lie below one another. */
record ImageItems(StoppedLaunch.Picture picture, ImageFormat format) implements ElementFormat {
  ImageItems(StoppedLaunch.Picture picture) {
    this(picture, formatOf(picture));
  }

  private static ImageFormat formatOf(StoppedLaunch.Picture picture) {
    return new ImageFormat(
        ChannelOrder.valueOf(constantName(picture.channelOrder())),
        ChannelType.valueOf(constantName(picture.channelType())));
  }

  private static String constantName(String name) {
    return name.replaceFirst("^CL_", "").toUpperCase(Locale.ROOT);
  }

  @Override
  public int channels() {
    return format.order().channels();
  }

  @Override
  public long elementBytes() {
    return format.pixelSize();
  }

  @Override
  public long count(long bytes) {
    long rowBytes = picture.width() * elementBytes();
    long rows = bytes < rowBytes ? 0 : (bytes - rowBytes) / rowPitch() + 1;
    return picture.width()
        * Math.min(rows, Math.max(picture.height(), 1) * Math.max(picture.depth(), 1));
  }

  @Override
  public long offset(long index) {
    return index / picture.width() * rowPitch() + index % picture.width() * elementBytes();
  }

  @Override
  public ScalarType type(int channel) {
    if (!format.type().isInteger()) {
      return ScalarType.FLOAT;
    }
    return format.type().isSigned() ? ScalarType.INT : ScalarType.UINT;
  }

  @Override
  public long bits(MemorySegment bytes, long index, int channel) {
    return format.read(bytes, offset(index), component(channel));
  }

  @Override
  public String channelName(int channel) {
    return String.valueOf("rgba".charAt(component(channel)));
  }

  private long rowPitch() {
    return Math.max(picture.rowPitch(), picture.width() * elementBytes());
  }

  private int component(int channel) {
    boolean isAlpha =
        format.order() == ChannelOrder.A || (format.order() == ChannelOrder.RA && channel == 1);
    return isAlpha ? 3 : channel;
  }
}
