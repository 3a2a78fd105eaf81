package cldb.platform.launchfile;

import static org.junit.jupiter.api.Assertions.assertThrows;

import cldb.engine.Settings;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes kernels and launch files into a folder, and runs them. */
public record TestLaunches(Path folder) {
  public Path write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A launch of one work-item. Single quotes stand for double ones. */
  public Path file(String source, String arguments) {
    write("k.cl", source);
    String json = "{'source': 'k.cl', 'globalSize': 1, 'kernelArgs': {" + arguments + "}}";
    return write("k.json", json.replace('\'', '"'));
  }

  public String run(String source, String arguments) {
    return run(file(source, arguments));
  }

  public static String run(Path file) {
    return run(LaunchFile.read(file));
  }

  /** Runs on the engine, and returns what was printed. */
  public static String run(LaunchConfig config) {
    try (LoneLaunch lone = bind(config)) {
      var faults = new PlainRun(lone.launch(), Settings.defaults(), _ -> {}).run();
      var out = new StringBuilder();
      faults.forEach(fault -> out.append(fault.first().kind().id()).append('\n'));
      lone.finish(out::append, _ -> {});
      return out.toString();
    }
  }

  public static LoneLaunch bind(LaunchConfig config) {
    Compilation compilation = config.compile();
    return config.bind(
        config.program(compilation.unit().orElseThrow(() -> new AssertionError(compilation.log()))),
        false);
  }

  /** The elements of a buffer of this type, with commas between them. */
  String elements(String type, String attributes) {
    String source =
        "typedef struct { uchar tag; float2 at; short n[2]; } Item;\n"
            + "kernel void k(global %s *b) {}".formatted(type);
    return run(source, "'b': {'print': true, " + attributes + "}")
        .replaceAll("(?m)^b\\[\\d+] = ", "")
        .strip()
        .replace("\n", ", ");
  }

  /** The error of a launch, without the folder's name. */
  String error(Runnable launch) {
    return assertThrows(LaunchFileException.class, launch::run)
        .getMessage()
        .replace(folder + "/", "");
  }
}
