package cldb.engine.builtins.image;

import cldb.engine.memory.Image;
import org.jspecify.annotations.Nullable;

/** The formats that nearly all programs use, whose pixels bytecode can load by itself. */
public enum PlainLayout {
  /** Four channels of 32 bits, which are the colour. */
  WORDS,

  /** One float, which is red. */
  RED_FLOAT,

  /** Four normalized bytes. */
  BYTES;

  public int channels() {
    return this == RED_FLOAT ? 1 : ChannelOrder.COMPONENTS;
  }

  /** Null for any other format. */
  public static @Nullable PlainLayout of(Image image) {
    int type = image.channelType();
    if (image.channelOrder() != ChannelOrder.RGBA.code()) {
      boolean red = image.channelOrder() == ChannelOrder.R.code();
      return red && type == ChannelType.FLOAT.code() ? RED_FLOAT : null;
    }
    if (image.pixelSize() == ChannelOrder.COMPONENTS * Integer.BYTES) {
      return WORDS;
    }
    return type == ChannelType.UNORM_INT8.code() ? BYTES : null;
  }
}
