package cldb.platform.launchfile;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchFileTest {
  private TestLaunches launches;

  @BeforeEach
  void writeSource(@TempDir Path folder) {
    launches = new TestLaunches(folder.resolve("my kernels"));
    launches.write("inc/step.h", "#define STEP 10");
    launches.write(
        "k.cl",
        """
        #include "step.h"
        kernel void ids(global int *out, int base) {
          out[get_global_id(0) - get_global_offset(0)] = base + get_global_id(0) * STEP;
        }
        kernel __attribute__((reqd_work_group_size(4, 1, 1))) void fixed() {}
        """);
  }

  private Path asPeopleSaveIt() {
    return launches.write(
        "k.json",
        """
        \uFEFF// Größe: two work-items
        { "source": ".\\\\k.cl", "kernel": "ids", /* "x": 1, */ "buildOptions": ["-I", "inc"],
        \t"globalSize": 2, "globalOffset": [3,], "name": "a // b",
          "kernelArgs": { "out": { "count": 2.0, "print": true, }, "base": 1, },
        } // end\
        """
            .replace("\n", "\r\n"));
  }

  @Test
  void readsFileAsPeopleSaveIt() {
    assertEquals("out[0] = 31\nout[1] = 41\n", TestLaunches.run(asPeopleSaveIt()));
  }

  @Test
  void linkToFileFindsWhatLiesBesideTheFile() throws IOException {
    Path file = asPeopleSaveIt();
    Path link = Files.createSymbolicLink(file.resolveSibling("inc/link.json"), file);
    assertEquals("out[0] = 31\nout[1] = 41\n", TestLaunches.run(link));
  }

  @Test
  void refusesMoreLocalMemoryThanTheDeviceHas() {
    String source = "kernel void k(local char *more) { local int own[4]; own[0] = more[0] = 1; }";
    assertEquals("", launches.run(source, "'more': {'count': 65520}"));
    String error = launches.error(() -> launches.run(source, "'more': {'count': 65521}"));
    assertTrue(error.contains("needs 65537 bytes of local memory"), error);
    assertTrue(error.contains("ignoreDeviceLimits"), error);
    error = launches.error(() -> launches.run(source, "'more': {'count': 268435456}"));
    assertTrue(error.contains("no setting allows more than 268435456 bytes"), error);
  }

  @Test
  void requestOverridesItsLaunchFile() {
    asPeopleSaveIt();
    LaunchConfig config =
        request(
            """
            {"type": "cldb", "__sessionId": "1", "launchFile": "my kernels/k.json",
             "kernelArgs": {"base": 2.0}, "workItem": [4], "stopOnEntry": true}\
            """);
    assertEquals("out[0] = 32\nout[1] = 42\n", TestLaunches.run(config));
    assertArrayEquals(new long[] {4}, config.workItem().orElseThrow());
    assertTrue(config.stopOnEntry());
  }

  @Test
  void requestRefusesMisspeltAttribute() {
    assertEquals(
        "launch configuration: error: unknown attribute 'globalsize'; did you mean 'globalSize'?",
        launches.error(() -> request("{\"source\": \"k.cl\", \"globalsize\": 1}")));
  }

  private LaunchConfig request(String json) {
    return LaunchFile.fromRequest(
        JsonParser.parseString(json).getAsJsonObject(), launches.folder().getParent());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'kernel': 'ids'                          | k.json: error: "globalSize" is missing
          'globalSize': 4                          | "kernel" is missing; choose one of ids, fixed
          'globalSize': 4, 'kernel': 'fixd'        | 2:18: error: unknown kernel 'fixd'; did you mean 'fixed'?
          'globalSize': 4, 'localsize': 4          | 2:18: error: unknown attribute 'localsize'; did you mean
          'globalSize': 4 'kernel': 'ids'          | 2:17: error: this is not valid JSON: expected ',' or '}'
          'globalSize': [4 'kernel'                | 2:18: error: this is not valid JSON: expected ',' or ']'
          'globalSize' 4                           | 2:14: error: this is not valid JSON: expected ':'
          'kernel': 'C:\\my'                        | a backslash in a string must be doubled
          'kernel': 'ids                           | the file ends too early
          'kernel': ids                            | in straight double quotes
          'globalSize': 4 }                        | there is more after the closing brace
          'globalSize': [1,,2]                     | this is not valid JSON
          'globalSize': 4, 'globalSize': 8         | "globalSize" is given twice
          'globalSize': 4, 'version': 6            | up to version 5
          'globalSize': [1,1,1,1], 'kernel': 'ids' | expected one to three numbers
          'globalSize': [4, 0], 'kernel': 'ids'    | 2:1: error: globalSize[1]: expected a whole number, 1 or more
          'globalSize': 6, 'localSize': 4, 'kernel': 'ids'       | 4 does not divide the global size 6
          'globalSize': 4, 'localSize': [2, 2], 'kernel': 'ids'  | as many numbers as globalSize has
          'globalSize': 16384, 'localSize': 16384, 'kernel': 'ids' | more than 8192 work-items
          'globalSize': 2048, 'localSize': 2048, 'kernel': 'ids', 'kernelArgs': {'out': [0], 'base': 0} | more than 1024 work-items
          'globalSize': 8, 'localSize': 8, 'kernel': 'fixed'     | requires work-groups of [4, 1, 1]
          'globalSize': [1e9, 1e9, 1e9], 'kernel': 'ids'         | more than 2^62 work-items
          'globalSize': 4, 'kernel': 'ids', 'kernelArgs': {'uot': 1} | did you mean 'out'?
          """)
  void namesTheMistakeAndItsPlace(String attributes, String message) {
    String json = "{'source': 'k.cl', 'buildOptions': '-I inc',\n" + attributes + "}";
    String error =
        launches.error(() -> TestLaunches.run(launches.write("k.json", json.replace('\'', '"'))));
    assertTrue(error.contains(message), error);
  }

  @Test
  void namesWhatWindowsDoesToFile() throws IOException {
    Path wide = Files.writeString(launches.folder().resolve("wide.json"), "{}", UTF_16);
    assertTrue(launches.error(() -> LaunchFile.read(wide)).contains("not text in UTF-8"));
    Path file = launches.write("k.json", "{\"source\": \"src\\new.cl\", \"globalSize\": 1}");
    assertTrue(launches.error(() -> TestLaunches.run(file)).contains("backslash in a path"));
  }

  @Test
  void setsProgramVariables() {
    launches.write(
        "v.cl",
        """
        global int one = 9, listed[2], ranged[3];
        kernel void k(global int *out) { out[0] = one + listed[1] + ranged[2]; }
        """);
    String json =
        """
        {"source": "v.cl", "buildOptions": "-cl-std=CL2.0", "globalSize": 1,
         "kernelArgs": {"out": {"count": 1, "print": true}},
         "programVariables": {"one": 1, "listed": [0, 20], "ranged": {"range": [100, 100]}}}\
        """;
    assertEquals("out[0] = 321\n", TestLaunches.run(launches.write("v.json", json)));
    Path misspelt = launches.write("v.json", json.replace("listed", "lsited"));
    assertTrue(launches.error(() -> TestLaunches.run(misspelt)).contains("did you mean 'listed'?"));
  }

  @Test
  void refusesWhatIsPastItsLimits() {
    Path deep = launches.write("deep.json", "[".repeat(100_000));
    assertTrue(launches.error(() -> LaunchFile.read(deep)).contains("more than 64 deep"));
    Path large = launches.write("large.json", " ".repeat(InputFiles.MAX_TEXT_BYTES + 1));
    assertTrue(launches.error(() -> LaunchFile.read(large)).contains("at most 16777216 bytes"));
    String source = "typedef struct { int n[20000]; } Big; kernel void k(Big big) {}";
    assertTrue(launches.error(() -> launches.run(source, "'big': {}")).contains("65536 bytes"));
  }

  @Test
  void editorsSchemaHasEveryAttribute() throws IOException {
    Path file =
        Path.of(
            System.getProperty("cldb.root"), "vscode-extension/schemas/launch-file.schema.json");
    JsonObject properties =
        JsonParser.parseString(Files.readString(file))
            .getAsJsonObject()
            .getAsJsonObject("properties");
    assertEquals(Set.copyOf(LaunchFile.ATTRIBUTES), properties.keySet());
    JsonObject argument =
        properties
            .getAsJsonObject("kernelArgs")
            .getAsJsonObject("additionalProperties")
            .getAsJsonArray("anyOf")
            .get(0)
            .getAsJsonObject();
    assertEquals(
        Stream.of(BufferArguments.ATTRIBUTES, ImageArgument.ATTRIBUTES, SamplerArgument.ATTRIBUTES)
            .flatMap(List::stream)
            .collect(Collectors.toSet()),
        argument.getAsJsonObject("properties").keySet());
  }
}
