package cldb.engine.builtins.image;

import java.util.Arrays;

/** Which channels a pixel stores, and in what order. The names are OpenCL's without {@code CL_}. */
public enum ChannelOrder {
  R(0x10B0, "r", "r001"),
  A(0x10B1, "a", "000a"),
  RG(0x10B2, "rg", "rg01"),
  RA(0x10B3, "ra", "r00a"),
  RGB(0x10B4, "rgb", "rgb1"),
  RGBA(0x10B5, "rgba", "rgba"),
  BGRA(0x10B6, "bgra", "rgba"),
  ARGB(0x10B7, "argb", "rgba"),
  INTENSITY(0x10B8, "r", "rrrr"),
  LUMINANCE(0x10B9, "r", "rrr1"),
  DEPTH(0x10BD, "r", "r001"),
  SRGBA(0x10C1, "rgba", "rgba"),
  SBGRA(0x10C2, "bgra", "rgba"),
  ABGR(0x10C3, "abgr", "rgba");

  /** The number of components of a colour. */
  public static final int COMPONENTS = 4;

  public static final int ALPHA = 3;

  private final int code;
  private final int[] componentOfChannel;
  private final int[] channelOfComponent = new int[COMPONENTS];

  /**
   * @param stored the channels in memory
   * @param read what each component of a read gets: a channel, 0 or 1
   */
  ChannelOrder(int code, String stored, String read) {
    this.code = code;
    this.componentOfChannel = new int[stored.length()];
    for (int channel = 0; channel < stored.length(); channel++) {
      componentOfChannel[channel] = "rgba".indexOf(stored.charAt(channel));
    }
    for (int component = 0; component < COMPONENTS; component++) {
      channelOfComponent[component] = stored.indexOf(read.charAt(component));
    }
  }

  /** The {@code cl_channel_order} value. */
  public int code() {
    return code;
  }

  public int channels() {
    return componentOfChannel.length;
  }

  /** Whether a write keeps this component of its colour. */
  public boolean stores(int component) {
    return Arrays.stream(componentOfChannel).anyMatch(stored -> stored == component);
  }

  /** The component of a colour that is written to this channel. */
  public int componentOf(int channel) {
    return componentOfChannel[channel];
  }

  /** The channel that this component of a colour is read from, or -1 if it is a constant. */
  public int channelOf(int component) {
    return channelOfComponent[component];
  }

  public boolean isSrgb() {
    return this == SRGBA || this == SBGRA;
  }
}
