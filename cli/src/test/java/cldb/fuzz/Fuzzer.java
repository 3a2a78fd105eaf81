package cldb.fuzz;

import cldb.frontend.DeepStack;
import com.code_intelligence.jazzer.Jazzer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Starts Jazzer in the current folder, on a {@link FuzzedParser} and with any further flags. */
final class Fuzzer {
  private static final List<String> FLAGS =
      List.of(
          "--target_class=" + Harness.class.getName(),
          "--custom_hooks=" + Hooks.class.getName(),
          "--custom_hook_includes=cldb.**",
          "--mutator_framework=false",
          "--reproducer_path=scratch",
          "-artifact_prefix=findings/",
          "-dict=dictionary",
          "-mutate_depth=3",
          "-timeout=30");

  private Fuzzer() {}

  public static void main(String[] arguments) throws IOException {
    List<String> names =
        Arrays.stream(FuzzedParser.values()).map(it -> it.name().toLowerCase(Locale.ROOT)).toList();
    if (!names.contains(arguments[0])) {
      System.err.println("the targets are: " + String.join(", ", names));
      System.exit(2);
    }
    for (String folder : List.of("corpus", "findings", "scratch", "seeds")) {
      Files.createDirectories(Path.of(folder));
    }
    FuzzedParser parser = FuzzedParser.values()[names.indexOf(arguments[0])];
    List<String> flags = new ArrayList<>(FLAGS);
    flags.add("--target_args=" + parser);
    flags.addAll(parser.tracing.flags);
    flags.addAll(List.of(arguments).subList(1, arguments.length));
    // On any other thread, each compilation would start a thread of its own.
    DeepStack.call(() -> fuzz(flags));
  }

  private static Void fuzz(List<String> flags) {
    try {
      Jazzer.main(flags.toArray(String[]::new));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
    throw new AssertionError("Jazzer ends the JVM");
  }
}
