package cldb.platform.api;

import cldb.platform.wire.Attachment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.function.Consumer;

/** One row of the table of calls: an entry point's name, its parameters, and what it does. */
final class ApiFunction {
  static final String ERROR_OUTPUT = "errcode_ret";

  final int slot;
  final String name;
  final Consumer<Call> body;
  final List<String> parameters;
  final List<ParameterType> types = new ArrayList<>();
  final List<Attachment> attachments = new ArrayList<>();

  /** Whether its result is a pointer or a handle, and not an error code. */
  final boolean returnsPointer;

  private final Map<String, Integer> indices = new HashMap<>();

  /**
   * Reads a declaration such as {@code "clWaitForEvents(uint num_events, handles[num_events]
   * event_list)"}. A function that gives a pointer and no error code begins with a star.
   */
  ApiFunction(int slot, String declaration, Consumer<Call> body) {
    this.slot = slot;
    this.body = body;
    StringTokenizer words = new StringTokenizer(declaration, "*(), \n");
    name = words.nextToken();
    List<String> typeWords = new ArrayList<>();
    List<String> names = new ArrayList<>();
    while (words.hasMoreTokens()) {
      typeWords.add(words.nextToken());
      names.add(words.nextToken());
      indices.put(names.getLast(), indices.size());
    }
    parameters = List.copyOf(names);
    for (String typeWord : typeWords) {
      addType(typeWord);
    }
    returnsPointer = declaration.startsWith("*") || has(ERROR_OUTPUT);
  }

  private void addType(String word) {
    int bracket = word.indexOf('[');
    ParameterType type =
        ParameterType.valueOf(
            (bracket < 0 ? word : word.substring(0, bracket)).toUpperCase(Locale.ROOT));
    if (type.unit > 0) {
      int counter =
          bracket < 0
              ? Attachment.ONE_ELEMENT
              : indexOf(word.substring(bracket + 1, word.length() - 1));
      attachments.add(new Attachment(types.size(), counter, type.unit));
    }
    types.add(type);
  }

  boolean has(String parameter) {
    return indices.containsKey(parameter);
  }

  int indexOf(String parameter) {
    Integer index = indices.get(parameter);
    if (index == null) {
      throw new IllegalArgumentException(name + " has no parameter " + parameter);
    }
    return index;
  }
}
