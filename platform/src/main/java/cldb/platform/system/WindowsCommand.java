package cldb.platform.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Windows passes a program one line of text, from which it takes its arguments again. */
final class WindowsCommand {
  private static final List<String> EXTENSIONS = List.of(".exe", ".com", ".bat", ".cmd", "");
  private static final Pattern PLAIN = Pattern.compile("[^\\s\"*?]+");
  private static final Pattern PLAIN_IN_BATCH = Pattern.compile("[\\w./\\\\:@+-]+");

  /** cmd.exe gives these a meaning even between quotes. */
  private static final Pattern ACTIVE_IN_BATCH = Pattern.compile("[\"%\r\n]");

  private WindowsCommand() {}

  /** Finds a program as cmd.exe does: in the working directory, and a bare name on the PATH too. */
  static Path find(String name, Path directory, String searchPath) throws IOException {
    var folders = new ArrayList<>(List.of(""));
    if (!name.contains("\\") && !name.contains("/")) {
      folders.addAll(List.of(searchPath.replace("\"", "").split(";", -1)));
    }
    for (String folder : folders) {
      for (String extension : EXTENSIONS) {
        try {
          Path file = directory.resolve(folder).resolve(name + extension);
          if (String.valueOf(file.getFileName()).contains(".") && Files.isRegularFile(file)) {
            return file.toAbsolutePath().normalize();
          }
        } catch (InvalidPathException _) {
          // A PATH often holds such entries, and they lead nowhere.
        }
      }
    }
    throw new IOException("No such file or directory");
  }

  static boolean isBatch(Path program) {
    String name = program.toString().toLowerCase(Locale.ROOT);
    return name.endsWith(".bat") || name.endsWith(".cmd");
  }

  /** The line from which the C runtime gets exactly these words. */
  static String line(List<String> words) {
    return words.stream().map(WindowsCommand::quote).collect(Collectors.joining(" "));
  }

  /** The line with which cmd.exe runs a batch file, and takes none of its words for a command. */
  static String batchLine(List<String> words) throws IOException {
    var line = new ArrayList<String>();
    for (String word : words) {
      if (ACTIVE_IN_BATCH.matcher(word).find()) {
        throw new IOException(
            "a batch file cannot be given '" + word + "', which has a \", a % or a line break");
      }
      line.add(PLAIN_IN_BATCH.matcher(word).matches() ? word : '"' + word + '"');
    }
    return "cmd.exe /d /v:off /s /c \"" + String.join(" ", line) + '"';
  }

  /** Backslashes are doubled only where a quote follows them. */
  private static String quote(String word) {
    if (PLAIN.matcher(word).matches()) {
      return word;
    }
    var quoted = new StringBuilder("\"");
    int backslashes = 0;
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      quoted.repeat('\\', c == '"' ? backslashes + 1 : 0).append(c);
      backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return quoted.repeat('\\', backslashes).append('"').toString();
  }
}
