package cldb.platform.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ApiFunctionsTest {
  @Test
  void theDriversStubsAgreeWithTheTable() throws IOException {
    String stubs =
        Files.readString(
            Path.of(System.getProperty("cldb.root"), "platform/src/main/c/entry_points.h"));
    assertEquals(
        Pattern.compile("X\\(.*\\)").matcher(stubs).results().map(found -> found.group()).toList(),
        ApiFunctions.TABLE.stream().map(ApiFunctionsTest::stub).toList());
  }

  @Test
  void theSlotsAreThoseOfTheLoadersHeader() throws IOException {
    String header = Files.readString(Path.of("/usr/include/CL/cl_icd.h"));
    List<String> names =
        Pattern.compile("\\b(cl[A-Z]\\w+);")
            .matcher(header.substring(header.indexOf("struct _cl_icd_dispatch")))
            .results()
            .map(found -> found.group(1))
            .distinct()
            .toList();
    // Headers before OpenCL 3.1 lack the last.
    assertEquals(
        Stream.concat(names.stream(), Stream.of("clGetKernelSuggestedLocalWorkSize"))
            .distinct()
            .toList(),
        ApiFunctions.TABLE.stream().map(function -> function.name).toList());
  }

  private static String stub(ApiFunction function) {
    String kind =
        function.has(ApiFunction.ERROR_OUTPUT)
            ? "OBJECT"
            : function.returnsPointer ? "PLAIN" : "STATUS";
    int wide = 0;
    for (int i = 0; i < function.types.size(); i++) {
      wide += function.types.get(i).name().matches(".*FLAGS|DEVICETYPE") ? i + 1 : 0;
    }
    return "X(%d, %s, %d, %d, %s)"
        .formatted(function.slot, function.name, function.parameters.size(), wide, kind);
  }
}
