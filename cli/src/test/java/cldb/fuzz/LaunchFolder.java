package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.engine.Program;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.LoneLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder in which launches are read, bound, printed and saved, all but run. */
final class LaunchFolder {
  private static final String SOURCE =
      """
      typedef enum { RED, GREEN = 5 } Colour;
      typedef struct { uchar tag; float2 at; union { int i; short n[2]; }; Colour c; } Item;
      global int total, table[3];
      global Item item;
      kernel void bytes(global uchar *a) {}
      kernel void longs(global long *a) {}
      kernel void floats(global float *a) {}
      kernel void halves(global half *a) {}
      kernel void vectors(global float3 *a) {}
      kernel void pixels(global uchar4 *a) {}
      kernel void items(global Item *a) {}
      kernel void image(read_only image2d_t a) {}
      kernel void volume(write_only image3d_t a) {}
      kernel void layers(read_only image1d_array_t a) {}
      kernel void row(write_only image1d_t a) {}
      kernel void stack(read_only image2d_array_t a) {}
      kernel void sampler(sampler_t a) {}
      kernel void values(Item a, double2 b, ulong c, Colour d) {}
      __attribute__((reqd_work_group_size(2, 1, 1)))
      kernel void shared(global void *a, constant int *b, local short *c) {}
      """;

  private final Path folder;
  private final Program program;

  LaunchFolder(Path folder) throws IOException {
    this.folder = folder;
    var request =
        new CompileRequest(SourceFile.read(write("k.cl", SOURCE)), "-cl-std=CL2.0", folder);
    this.program = new Program(Program.compiler().build(request).unit().orElseThrow());
  }

  /** The launch of a kernel whose only parameter is given by {@code argument}. */
  static String launch(String kernel, String argument) {
    return """
    {"source":"k.cl","kernel":"%s","globalSize":[2,2],"kernelArgs":{"a":%s}}\
    """
        .formatted(kernel, argument);
  }

  Path write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  Path write(String name, byte[] bytes) throws IOException {
    return Files.write(folder.resolve(name), bytes);
  }

  /** The file that is saved from an argument with these attributes, filled with random numbers. */
  byte[] saved(String name, String kernel, String attributes) throws IOException {
    String argument = "{%s,\"random\":1,\"save\":\"%s\"}".formatted(attributes, name);
    finish(write("save.json", launch(kernel, argument)));
    return Files.readAllBytes(folder.resolve(name));
  }

  boolean accepts(Path launchFile) {
    try {
      finish(launchFile);
      return true;
    } catch (LaunchFileException _) {
      return false;
    }
  }

  private void finish(Path launchFile) {
    LaunchConfig config = LaunchFile.read(launchFile);
    config.sources("");
    config.workItem();
    config.device();
    config.stopOnEntry();
    try (LoneLaunch launch = config.bind(program, false)) {
      launch.finish(_ -> {}, _ -> {});
    }
  }
}
