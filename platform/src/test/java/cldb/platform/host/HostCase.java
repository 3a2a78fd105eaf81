package cldb.platform.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One case of a C host, with what its comments expect; cases.h describes them. */
public record HostCase(String name, List<String> problems, List<String> faults) {
  /** The files whose cases need no device. */
  public static final List<String> FILES =
      List.of("memory", "events", "programs", "mistakes", "pointers", "extensions", "svm");

  static List<HostCase> in(Path source) throws IOException {
    return Arrays.stream(Files.readString(source).split("\nCASE\\("))
        .skip(1)
        .map(
            text ->
                new HostCase(
                    text.substring(0, text.indexOf(')')),
                    comments(text, "problem"),
                    comments(text, "fault")))
        .toList();
  }

  private static List<String> comments(String text, String kind) {
    return Pattern.compile("// " + kind + ": (.*)")
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  void verify(HostExit exit, HostObserver recorder) {
    List<String> messages = recorder.messages(false);
    assertThat(recorder.output.toString().lines())
        .as(messages.toString())
        .zipSatisfy(faults, (line, fault) -> assertThat(line).contains(fault));
    assertThat(exit.code()).isZero();
    assertThat(messages)
        .zipSatisfy(problems, (message, problem) -> assertThat(message).matches(pattern(problem)));
  }

  private static String pattern(String problem) {
    return Arrays.stream(problem.split("\\.\\.\\.", -1))
        .map(Pattern::quote)
        .collect(Collectors.joining(".*", "(?s)", ""));
  }
}
