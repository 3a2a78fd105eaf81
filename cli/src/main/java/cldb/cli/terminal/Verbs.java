package cldb.cli.terminal;

import cldb.debugger.DebugException;
import cldb.frontend.source.Spelling;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A table of commands, found as gdb finds them: by name, short form or unique prefix.
 *
 * @param noun what an entry is called in messages
 * @param listedBy the command that lists them
 * @param advice for words that users expect and that are not there
 */
record Verbs(List<Verb> all, String noun, String listedBy, Map<String, String> advice) {
  private static final Pattern LINE =
      Pattern.compile("\\s*([a-zA-Z-]*)\\s*(.*?)\\s*", Pattern.DOTALL);

  /** A command and the rest of its line. */
  record Call(Verb verb, String argument) {
    void run() {
      verb.action().accept(argument);
    }
  }

  Call parse(String line) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches() || parts.group(1).isEmpty()) {
      throw new DebugException("expected one of " + String.join(", ", names()));
    }
    return new Call(find(parts.group(1)), parts.group(2));
  }

  Verb find(String word) {
    for (Verb verb : all) {
      if (verb.name().equals(word) || verb.shortForms().contains(word)) {
        return verb;
      }
    }
    List<String> fitting = names().stream().filter(name -> name.startsWith(word)).toList();
    if (fitting.size() == 1) {
      return find(fitting.getFirst());
    }
    if (fitting.isEmpty()) {
      String hint =
          advice.containsKey(word) ? "; " + advice.get(word) : Spelling.suggestion(word, names());
      throw new DebugException(
          "unknown %s '%s'%s"
              .formatted(noun, word, hint.isEmpty() ? "; try '" + listedBy + "'" : hint));
    }
    throw new DebugException("'" + word + "' could be " + String.join(", ", fitting));
  }

  List<String> names() {
    return all.stream().map(Verb::name).toList();
  }

  String help(String prefix) {
    return all.stream().map(verb -> line(prefix, verb)).collect(Collectors.joining("\n"));
  }

  static String line(String prefix, Verb verb) {
    String forms =
        verb.shortForms().isEmpty() ? "" : " (" + String.join(", ", verb.shortForms()) + ")";
    return "  %-36s %s".formatted(prefix + verb.usage(), verb.help() + forms);
  }

  /** Reads a count or a number, which is {@code otherwise} where the text is empty. */
  static int number(String text, int otherwise) {
    if (text.isEmpty()) {
      return otherwise;
    }
    if (!text.matches("\\d{1,9}")) {
      throw new DebugException("expected a number, but found '" + text + "'");
    }
    return Integer.parseInt(text);
  }
}
