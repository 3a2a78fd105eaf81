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

  /** The number of lanes of a colour. */
  public static final int LANES = 4;

  public static final int ALPHA = 3;

  private final int code;
  private final int[] laneOfChannel;
  private final int[] channelOfLane = new int[LANES];

  /**
   * @param stored the channels in memory
   * @param read what each lane of a read gets: a channel, 0 or 1
   */
  ChannelOrder(int code, String stored, String read) {
    this.code = code;
    this.laneOfChannel = new int[stored.length()];
    for (int channel = 0; channel < stored.length(); channel++) {
      laneOfChannel[channel] = "rgba".indexOf(stored.charAt(channel));
    }
    for (int lane = 0; lane < LANES; lane++) {
      channelOfLane[lane] = stored.indexOf(read.charAt(lane));
    }
  }

  /** The {@code cl_channel_order} value. */
  public int code() {
    return code;
  }

  public int channels() {
    return laneOfChannel.length;
  }

  /** Whether a write keeps this lane of its colour. */
  public boolean stores(int lane) {
    return Arrays.stream(laneOfChannel).anyMatch(stored -> stored == lane);
  }

  /** The lane of a colour that is written to this channel. */
  public int laneOf(int channel) {
    return laneOfChannel[channel];
  }

  /** The channel that this lane of a colour is read from, or -1 if it is a constant. */
  public int channelOf(int lane) {
    return channelOfLane[lane];
  }

  public boolean isSrgb() {
    return this == SRGBA || this == SBGRA;
  }
}
