package cldb.platform.spec;

import java.util.List;

/** Every {@code cl_image_format} that the specification allows, whether or not a device has it. */
public final class PixelFormats {
  private static final int FIRST_ORDER = 0x10B0;
  private static final List<String> ORDERS =
      List.of(
          "R",
          "A",
          "RG",
          "RA",
          "RGB",
          "RGBA",
          "BGRA",
          "ARGB",
          "INTENSITY",
          "LUMINANCE",
          "Rx",
          "RGx",
          "RGBx",
          "DEPTH",
          "DEPTH_STENCIL",
          "sRGB",
          "sRGBx",
          "sRGBA",
          "sBGRA",
          "ABGR");

  private static final int FIRST_TYPE = 0x10D0;
  private static final List<String> TYPES =
      List.of(
          "SNORM_INT8",
          "SNORM_INT16",
          "UNORM_INT8",
          "UNORM_INT16",
          "UNORM_SHORT_565",
          "UNORM_SHORT_555",
          "UNORM_INT_101010",
          "SIGNED_INT8",
          "SIGNED_INT16",
          "SIGNED_INT32",
          "UNSIGNED_INT8",
          "UNSIGNED_INT16",
          "UNSIGNED_INT32",
          "HALF_FLOAT",
          "FLOAT",
          "UNORM_INT24",
          "UNORM_INT_101010_2");

  private PixelFormats() {}

  /** The format as a host would write it. */
  public static String spell(int order, int type) {
    return name(ORDERS, FIRST_ORDER, order) + ", " + name(TYPES, FIRST_TYPE, type);
  }

  /** The bytes of a pixel, or 0 if this is not a format. */
  public static int pixelSize(int order, int type) {
    int channels =
        switch (name(ORDERS, FIRST_ORDER, order)) {
          case "CL_R", "CL_A", "CL_INTENSITY", "CL_LUMINANCE", "CL_DEPTH" -> 1;
          case "CL_RG", "CL_RA", "CL_Rx" -> 2;
          case "CL_RGB", "CL_RGx", "CL_sRGB" -> 3;
          case "CL_RGBA",
              "CL_BGRA",
              "CL_ARGB",
              "CL_ABGR",
              "CL_RGBx",
              "CL_sRGBx",
              "CL_sRGBA",
              "CL_sBGRA" ->
              4;
          default -> 0;
        };
    String orderName = name(ORDERS, FIRST_ORDER, order);
    boolean packed = orderName.equals("CL_RGB") || orderName.equals("CL_RGBx");
    int unpacked = packed ? 0 : channels;
    return switch (name(TYPES, FIRST_TYPE, type)) {
      case "CL_UNORM_SHORT_565", "CL_UNORM_SHORT_555" -> packed ? 2 : 0;
      case "CL_UNORM_INT_101010" -> packed ? 4 : 0;
      case "CL_UNORM_INT_101010_2" -> orderName.equals("CL_RGBA") ? 4 : 0;
      case "CL_SNORM_INT8", "CL_UNORM_INT8", "CL_SIGNED_INT8", "CL_UNSIGNED_INT8" -> unpacked;
      case "CL_SNORM_INT16",
          "CL_UNORM_INT16",
          "CL_SIGNED_INT16",
          "CL_UNSIGNED_INT16",
          "CL_HALF_FLOAT" ->
          2 * unpacked;
      case "CL_SIGNED_INT32", "CL_UNSIGNED_INT32", "CL_FLOAT" -> 4 * unpacked;
      default -> 0;
    };
  }

  private static String name(List<String> names, int first, int code) {
    return code >= first && code < first + names.size()
        ? "CL_" + names.get(code - first)
        : "0x" + Integer.toHexString(code);
  }
}
