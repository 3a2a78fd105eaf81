package cldb.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;

/** Compiles the test hosts of other modules into a folder, and returns their paths. */
final class Hosts {
  private Hosts() {}

  static String ofPlatform(String name, Path into) throws IOException, InterruptedException {
    return compile("platform/src/test/resources/cldb/platform/host", name, into);
  }

  /** The one that is called {@code host}, and takes its launches from its arguments. */
  static String ofDebugger(Path into) throws IOException, InterruptedException {
    return compile("dap-server/src/test/resources/fixtures", "host", into);
  }

  /** The one that is called {@code script}, whose arguments are launches and transfers. */
  static String scripted(Path into) throws IOException, InterruptedException {
    return compile("dap-server/src/test/resources/fixtures", "script", into);
  }

  private static String compile(String folder, String name, Path into)
      throws IOException, InterruptedException {
    String program = into.resolve(name).toString();
    String source = Path.of(System.getProperty("cldb.root"), folder, name + ".c").toString();
    var cc = new ProcessBuilder("cc", "-pthread", "-o", program, source, "-lOpenCL");
    assertEquals(0, cc.inheritIO().start().waitFor());
    return program;
  }
}
