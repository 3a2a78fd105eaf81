package cldb.cli.training;

import cldb.cli.Main;
import cldb.platform.system.OwnJava;
import cldb.platform.system.PrivateFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The run from which the launcher makes its AOT cache. The JVM records the classes that it loads
 * and the lambdas that it links, so whatever should start quickly has to happen here.
 */
public final class Training {
  private static final List<String> FILES = List.of("training.cl", "launch.json");

  private Training() {}

  /** Checks, runs and debugs a kernel, and serves a host. */
  public static void main(String[] args) throws IOException, InterruptedException {
    try (PrivateFolder own = PrivateFolder.fresh().create()) {
      Path folder = own.path();
      for (String name : FILES) {
        try (InputStream file = Training.class.getResourceAsStream(name)) {
          Files.copy(Objects.requireNonNull(file), folder.resolve(name));
        }
      }
      train(folder.resolve(FILES.get(0)), folder.resolve(FILES.get(1)));
    }
    System.exit(0);
  }

  /** A step that fails, as a host does with no OpenCL loader, only leaves the cache poorer. */
  private static void train(Path source, Path launchFile) throws IOException, InterruptedException {
    run("--version");
    run("check", "--json", source.toString());
    run("run", launchFile.toString());
    List<String> host = OwnJava.command(List.of(), TrainingHost.class, source.toString());
    run(Stream.concat(Stream.of("exec", "--"), host.stream()).toArray(String[]::new));
    run("exec", "--help");
    run("run", "--tier", "vector", launchFile.toString());
    run("run", "--check", "data-race,uninitialized", launchFile.toString());
    TrainingEditor.debug(source, Map.of("launchFile", launchFile.toString()));
    TrainingEditor.debug(
        source, Map.of("program", host.getFirst(), "args", host.subList(1, host.size())));
  }

  private static void run(String... args) {
    System.out.println("cldb " + args[0] + " ended with " + Main.run(args));
  }
}
