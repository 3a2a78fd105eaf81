package cldb.platform.host;

import cldb.frontend.source.ByteText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Command lines as {@link ByteText}. Java replaces the bytes of an argument that are not UTF-8,
 * both in its own command line and in a child's.
 */
public final class ExactCommand {
  private static final char REPLACED = 0xFFFD;

  private ExactCommand() {}

  /** This process's arguments, given those that {@code main} got. */
  public static String[] ofThisProcess(String[] args) {
    if (String.join("", args).indexOf(REPLACED) < 0) {
      return args;
    }
    try {
      String line = ByteText.decode(Files.readAllBytes(Path.of("/proc/self/cmdline")));
      String[] words = line.split("\0", -1);
      return Arrays.copyOfRange(words, words.length - 1 - args.length, words.length - 1);
    } catch (IOException _) {
      return args; // A system without that file has arguments that are text.
    }
  }

  /** A command that Java can start, and that becomes this one. */
  static List<String> forChild(List<String> command) {
    if (command.stream().allMatch(word -> ByteText.escaped(word).equals(word))) {
      return command;
    }
    String words = command.stream().map(ExactCommand::quoted).collect(Collectors.joining(" "));
    return List.of("/bin/sh", "-c", "exec " + words, "cldb");
  }

  private static String quoted(String word) {
    var quoted = new StringBuilder("'");
    for (int at = 0; at < word.length(); at++) {
      String letter = word.substring(at, at + 1);
      quoted.append(
          ByteText.isStray(word, at)
              ? "'\"$(printf '" + ByteText.escaped(letter) + "')\"'"
              : letter.replace("'", "'\\''"));
    }
    return quoted.append('\'').toString();
  }
}
