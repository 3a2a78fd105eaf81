package cldb.engine.builtins.image;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import cldb.engine.Program;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.engine.memory.Image.Shape;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs expressions on an image 4 wide, 2 high and 3 deep, whose pixel (x, y, z) holds zyx + 1. */
class ImageFunctionsTest {
  private static final String KERNEL =
      """
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      #define NEAREST(mode) (CLK_FILTER_NEAREST | CLK_ADDRESS_##mode)
      #define LINEAR(mode) (CLK_FILTER_LINEAR | CLK_ADDRESS_##mode)
      #define UNIT CLK_NORMALIZED_COORDS_TRUE
      kernel void test(read_write %s_t im) {
        const sampler_t s = %s;
        printf("%%v4g", (float4)(%s));
      }
      """;

  @ParameterizedTest(name = "{0}, {1}: {2}")
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          image2d; NEAREST(NONE); read_imagef(im, (int2)(3, 1)); 14,0,0,1
          image2d; NEAREST(CLAMP_TO_EDGE); read_imagef(im, s, (int2)(-7, 9)); 11,0,0,1
          image2d; NEAREST(CLAMP); read_imagef(im, s, (int2)(4, 0)); 0,0,0,1
          image2d; NEAREST(CLAMP); read_imagef(im, s, (float2)(-0.1f, 0)); 0,0,0,1
          image2d; NEAREST(NONE) | UNIT; read_imagef(im, s, (float2)(0.74f, 0.5f)); 13,0,0,1
          image2d; NEAREST(REPEAT) | UNIT; read_imagef(im, s, (float2)(-0.1f, 7)); 4,0,0,1
          image1d; NEAREST(MIRRORED_REPEAT) | UNIT; read_imagef(im, s, 1.3f); 3,0,0,1
          image1d; NEAREST(MIRRORED_REPEAT) | UNIT; read_imagef(im, s, 1.0f); 4,0,0,1
          image1d; LINEAR(REPEAT) | UNIT; read_imagef(im, s, 0.0f); 2.5,0,0,1
          image1d; LINEAR(CLAMP); read_imagef(im, s, 4.25f); 1,0,0,1
          image1d; LINEAR(NONE); read_imagef(im, s, 3.5f); 4,0,0,1
          image2d; LINEAR(CLAMP_TO_EDGE); read_imagef(im, s, (float2)(1, 0.75f)); 4,0,0,1
          image3d; LINEAR(CLAMP_TO_EDGE); read_imagef(im, s, (float4)1); 56.5,0,0,1
          image1d_array; LINEAR(CLAMP); read_imagef(im, s, (float2)(1, 1.6f)); 201.5,0,0,1
          image2d_array; NEAREST(NONE); read_imagef(im, s, (int4)(1, 1, 8, 0)); 212,0,0,1
          image1d_buffer; NEAREST(NONE); write_imagef(im, 2, 7), read_imagef(im, 2); 7,0,0,1
          image3d; NEAREST(NONE); write_imagef(im, (int4)1, 7), read_imagef(im, (int4)1); 7,0,0,1
          image2d_depth; NEAREST(NONE); write_imagef(im, (int2)1, 7), read_imagef(im, (int2)1); 7,7,7,7
          image2d; NEAREST(NONE); convert_float4(read_imageh(im, s, (int2)1)); 12,0,0,1
          image3d; NEAREST(NONE); convert_float4(get_image_dim(im)); 4,2,3,0
          image1d_array; NEAREST(NONE); get_image_array_size(im); 3,3,3,3
          image2d; NEAREST(NONE); get_image_channel_order(im) == CLK_R; 1,1,1,1
          image2d; NEAREST(NONE); get_image_channel_data_type(im) == CLK_FLOAT; 1,1,1,1
          image2d; NEAREST(NONE); read_imagef(im, s, (int2)(4, 1)); \
          0,0,0,0 read of pixel (4,1) is outside image 'im', which has 4 x 2 pixels
          image1d_array; NEAREST(NONE); read_imagef(im, (int2)(0, 3)); \
          0,0,0,0 read of pixel (0) of layer 3 is outside image 'im', which has 3 layers of 4 pixels
          image2d; NEAREST(NONE); write_imagef(im, (int2)(4, 0), 7), read_imagef(im, (int2)(0, 1)); \
          11,0,0,1 write of pixel (4,0) is outside image 'im', which has 4 x 2 pixels
          """)
  void evaluates(String type, String sampler, String expression, String expected) {
    Program program = ImageKernels.build(KERNEL.formatted(type, sampler, "(" + expression + ")"));
    ImageKernels.assertOutput(expected, program, () -> List.of(image(type)));
  }

  private static Image image(String type) {
    Shape shape =
        Shape.valueOf(type.replace("_depth", "").toUpperCase().replace("IMAGE", "IMAGE_"));
    int height = type.contains("1d") ? 1 : 2;
    int depth = type.contains("3d") || type.contains("array") ? 3 : 1;
    Buffer pixels = Buffer.collected(16L * height * depth);
    for (int i = 0; i < 4 * height * depth; i++) {
      int value = i / 4 / height * 100 + i / 4 % height * 10 + i % 4 + 1;
      pixels.segment().setAtIndex(JAVA_FLOAT, i, value);
    }
    int order = ChannelOrder.R.code();
    return new Image(
        pixels, shape, order, ChannelType.FLOAT.code(), 4, 4, height, depth, 16, 16L * height);
  }
}
