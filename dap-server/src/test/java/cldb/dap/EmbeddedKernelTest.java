package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.hosted;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Kernels that a host's own source holds, and text that the host has run together. */
class EmbeddedKernelTest extends Scenario {
  private static final String HOST =
      """
      #define CL_TARGET_OPENCL_VERSION 120
      #include <CL/cl.h>
      #include <stdio.h>
      static const char *unused = "kernel void k() { int id = get_global_id(0);" // @unused
        "printf(\\"other\\"); }";
      static const char *form = "kernel void k() {"
        "int id = get_global_id(0);" // @first
        "id += %d; id *= 2;" // @second
        "printf(\\"got %%d\\\\n\\"," // @third
        "  id);" // @rest
        "}";
      int main(void) {
        cl_platform_id platform; cl_device_id device; size_t size = 1; // @host
        char text[200]; const char *built = text;
        sprintf(text, form, 7);
        clGetPlatformIDs(1, &platform, 0); clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, 0);
        cl_context context = clCreateContext(0, 1, &device, 0, 0, 0);
        cl_program program = clCreateProgramWithSource(context, 1, &built, 0, 0);
        clBuildProgram(program, 0, 0, "", 0, 0);
        cl_command_queue queue = clCreateCommandQueue(context, device, 0, 0);
        clEnqueueNDRangeKernel(queue, clCreateKernel(program, "k", 0), 1, 0, &size, 0, 0, 0, 0);
        return clFinish(queue);
      }
      """;

  @Test
  void stepsByTheHostsLinesAndReloadsThem() throws IOException {
    Path source = write("host.c", HOST);
    editor.start(Json.of("program", Fixtures.compile(source), "stopOnEntry", true));
    editor.stopped();
    editor.assertAt(source, "first");
    editor.step("next");
    editor.assertAt(source, "second");
    editor.step("next");
    editor.assertAt(source, "third");
    editor.step("stepBack");
    editor.assertAt(source, "second");

    write("host.c", "\n" + HOST.replace("*= 2", "*= 3"));
    editor.setBreakpoints(source, at(source, "unused"), at(source, "rest"), at(source, "host"));
    editor.go(":reload");
    editor.assertAt(source, "third");
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "got 21");
    for (String mark : List.of("unused", "host")) {
      assertContains(
          editor.output(),
          "host.c:" + Fixtures.lineOf(source, mark) + " cannot be hit: no program holds this line");
    }
  }

  @Test
  void showsTextThatIsRunTogetherFormatted() throws IOException {
    Path text = write("text.txt", "kernel void k(global int *a){int i=1;i+=2;i*=5;a[0]=i;}");
    editor.start(hosted(text, "", "k 1 1 0 A:1").with("stopOnEntry", true));
    editor.stopped();
    assertEquals(
        "kernel void k(global int *a){\n  int i=1;\n  i+=2;\n  i*=5;\n  a[0]=i;\n}\n",
        editor.shownText());
    editor.step("next");
    assertEquals(3, editor.line());
    Json source = editor.frames().getFirst().get("source");
    editor.request("setBreakpoints", "source", source, "breakpoints", List.of(Json.of("line", 5)));
    editor.step("continue");
    assertEquals("5 15", editor.line() + " " + editor.value("i"));
  }
}
