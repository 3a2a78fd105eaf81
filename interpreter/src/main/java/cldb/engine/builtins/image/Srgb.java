package cldb.engine.builtins.image;

import cldb.engine.builtins.math.FloatFunctions;

/** The sRGB transfer curve. */
final class Srgb {
  private Srgb() {}

  static float toLinear(float encoded) {
    return encoded <= 0.04045f
        ? encoded / 12.92f
        : FloatFunctions.pow((float) ((encoded + 0.055) / 1.055), 2.4f);
  }

  static float fromLinear(float linear) {
    return linear < 0.0031308f
        ? linear * 12.92f
        : 1.055f * FloatFunctions.pow(linear, 1 / 2.4f) - 0.055f;
  }
}
