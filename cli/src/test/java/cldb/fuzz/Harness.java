package cldb.fuzz;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.engine.memory.Buffer;
import cldb.engine.memory.ResourceException;
import cldb.platform.report.InternalErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** What Jazzer calls. It runs in a folder of the target's own, and fills that with seeds. */
public final class Harness {
  /** libFuzzer's limit on an entry of its dictionary. */
  private static final int WORD_BYTES = 64;

  private static FuzzTarget target;
  private static long accepted;

  private Harness() {}

  /** The one argument names a {@link FuzzedParser}. */
  public static void fuzzerInitialize(String[] arguments) throws IOException {
    requireHooks();
    Thread.setDefaultUncaughtExceptionHandler((_, failure) -> Hooks.survived(failure));
    target = FuzzedParser.valueOf(arguments[0]).target(Path.of("scratch"));
    writeSeeds(target.seeds());
    writeDictionary(target.words());
  }

  /** Throws what the target throws, or else what the product has survived meanwhile. */
  public static void fuzzerTestOneInput(byte[] input) throws Throwable {
    accepted += target.accepts(input) ? 1 : 0;
    Throwable failure = Hooks.takeFailure();
    if (failure != null) {
      throw failure;
    }
  }

  /** Says how many inputs were good, as a run with few has not come far into the parser. */
  public static void fuzzerTearDown() throws IOException {
    target.close();
    System.err.println("accepted inputs: " + accepted);
  }

  /** Hooks find their methods by name, and would miss a renamed one in silence. */
  private static void requireHooks() {
    assertThrows(ResourceException.class, () -> Buffer.allocate(Hooks.MACHINE_BYTES + 1));
    InternalErrors.describe("trying the hooks", new AssertionError());
    assertTrue(Hooks.takeFailure() instanceof AssertionError);
  }

  private static void writeSeeds(List<byte[]> seeds) throws IOException {
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(Path.of("seeds", Integer.toString(i)), seeds.get(i));
    }
  }

  private static void writeDictionary(List<String> words) throws IOException {
    HexFormat escapes = HexFormat.of().withPrefix("\\x");
    Files.write(
        Path.of("dictionary"),
        Examples.bytes(words).stream()
            .filter(word -> word.length < WORD_BYTES)
            .map(word -> '"' + escapes.formatHex(word) + '"')
            .toList());
  }
}
