package cldb.platform.launchfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.engine.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Mutates each kind of input, and expects a launch or a {@link LaunchFileException}. The property
 * {@code cldb.fuzz.rounds} asks for a longer run, and {@code cldb.fuzz.seed} for another.
 */
class LaunchFuzzTest {
  private static final int ROUNDS = Integer.getInteger("cldb.fuzz.rounds", 400);
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\w.+-]+|(?s).");
  private static final List<String> ODD_TOKENS =
      List.of(
          "0",
          "-1",
          "3",
          "1e30",
          "9223372036854775807",
          "4294967296000",
          "0.5",
          "null",
          "true",
          "[]",
          "{}",
          "[[]]",
          "\"\"",
          "\"nan\"",
          "\"bytes:00\"",
          "/*",
          "//",
          "\"",
          "\0",
          "<",
          ">",
          "True");

  private static final String SOURCE =
      """
      typedef struct { uchar tag; float2 at; union { int i; short n[2]; }; } Item;
      kernel void all(global float3 *a, global Item *b, constant uchar *c, local int *l, Item v,
                      read_only image2d_t i, write_only image3d_t o, sampler_t s) {}
      kernel void sim(global float *a, global Item *b, local int *l, short2 v, global char *n) {}
      """;

  private static final String JSON =
      """
      { "version": 1, "source": "k.cl", "kernel": "all", "buildOptions": ["-D N=1"], // comment
        "globalSize": [4, 2], "localSize": [2, 2], "globalOffset": [0, 1], "workItem": [1],
        "buffers": { "pool": { "count": 64, "type": "int", "random": 1, "min": 2, "max": 9 } },
        "kernelArgs": {
          "a": { "file": "a.npy", "shape": [2, 2], "print": true, "access": "read_only" },
          "b": { "values": [{ "tag": 1, "at": [1, "inf"], "n": [1, 2] }], "print": true },
          "c": { "buffer": "pool", "offset": 4, "bytes": 9 }, "l": { "count": 4 }, "v": { "i": 1 },
          "i": { "file": "a.png", "channelOrder": "rgba", "channelType": "float" },
          "o": { "width": 2, "height": 1, "depth": 2, "range": [0, 1], "print": true },
          "s": { "normalizedCoords": true, "addressing": "clamp", "filter": "linear" },
        } }\
      """;

  private static final String SIM =
      """
      k.cl sim 4 1 1 2 1 1 # comment
      <size=16 range=0:0.5:1.5 dump ro> <size=8 uint hex dump> ff 1
      <size=4> <size=4 fill=-2> <null>\
      """;

  @ParameterizedTest
  @CsvSource({"k.json, k.json", "k.sim, k.sim", "a.npy, k.json", "a.png, k.json"})
  void badInputIsAnOrdinaryError(String mutated, String launchFile, @TempDir Path folder)
      throws IOException {
    var launches = new Launches(folder);
    launches.run(
        "kernel void k(global float3 *a, global uchar4 *p) {}",
        """
        'a': {'count': 4, 'random': 1, 'save': 'a.npy'},
        'p': {'count': 4, 'random': 1, 'shape': [2, 2], 'save': 'a.png'}\
        """);
    launches.write("k.cl", SOURCE);
    launches.write("k.sim", SIM);
    var program =
        new Program(LaunchFile.read(launches.write("k.json", JSON)).compile().unit().get());
    assertTrue(accepts(folder.resolve(launchFile), program), "the unchanged input must be good");

    String good = Files.readString(folder.resolve(mutated), ISO_8859_1);
    var random = new Random(Long.getLong("cldb.fuzz.seed", 1));
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String bad = mutate(good, random);
      Files.writeString(folder.resolve(mutated), bad, ISO_8859_1);
      try {
        refused += accepts(folder.resolve(launchFile), program) ? 0 : 1;
      } catch (RuntimeException | Error e) {
        throw new AssertionError("round " + round + ":\n" + bad, e);
      }
    }
    assertTrue(refused > 0);
  }

  private static boolean accepts(Path file, Program program) {
    try {
      LaunchConfig config = LaunchFile.read(file);
      config.sources("");
      config.workItem();
      try (LoneLaunch launch = config.bind(program)) {
        launch.finish(_ -> {});
      }
      return true;
    } catch (LaunchFileException _) {
      return false;
    }
  }

  private static String mutate(String good, Random random) {
    String text = good;
    for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
      List<MatchResult> tokens =
          TOKEN.matcher(text).results().filter(token -> !token.group().isBlank()).toList();
      if (tokens.isEmpty()) {
        break;
      }
      MatchResult token = pick(tokens, random);
      boolean isWord = token.group().length() > 1 || Character.isDigit(token.group().charAt(0));
      String replacement =
          switch (random.nextInt(isWord ? 3 : 12)) {
            case 0 -> pick(ODD_TOKENS, random);
            case 1 -> pick(tokens, random).group();
            case 2 -> random.nextBoolean() ? "" : Character.toString(random.nextInt(256));
            default -> token.group();
          };
      text = text.substring(0, token.start()) + replacement + text.substring(token.end());
    }
    return random.nextInt(30) == 0 ? text.substring(0, random.nextInt(text.length() + 1)) : text;
  }

  private static <T> T pick(List<T> all, Random random) {
    return all.get(random.nextInt(all.size()));
  }
}
