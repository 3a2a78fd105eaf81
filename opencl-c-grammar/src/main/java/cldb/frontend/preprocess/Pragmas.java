package cldb.frontend.preprocess;

import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Carries out pragmas. Those that only guide an optimizer, such as {@code unroll}, do nothing. */
final class Pragmas {
  private final MacroTable macros;
  private final DiagnosticSink reporter;

  /** Headers are known by their text, since a link or a copy gives one a second name. */
  private final Set<String> readOnce = new HashSet<>();

  private final Map<Name, Deque<Optional<Macro>>> pushed = new HashMap<>();

  private final Deque<Integer> packings = new ArrayDeque<>();

  Pragmas(MacroTable macros, DiagnosticSink reporter) {
    this.macros = macros;
    this.reporter = reporter;
  }

  boolean isReadOnce(SourceFile file) {
    return readOnce.contains(file.text());
  }

  void apply(List<Token> line, Span at) {
    switch (word(line, 0)) {
      case "once" -> readOnce.add(at.file().text());
      case "pack" -> pack(line, at);
      case "OPENCL", "STDC" -> {
        if (word(line, 1).equals("FP_CONTRACT")) {
          macros.setContraction(!word(line, 2).equals("OFF"));
        }
        checkExtension(line, at);
      }
      case "push_macro" -> {
        Name name = quotedName(line);
        pushed
            .computeIfAbsent(name, _ -> new ArrayDeque<>())
            .push(Optional.ofNullable(macros.lookUp(name, MacroTable.LATEST)));
      }
      case "pop_macro" -> {
        Deque<Optional<Macro>> saved = pushed.get(quotedName(line));
        if (saved != null && !saved.isEmpty()) {
          macros.set(quotedName(line), saved.pop().orElse(null));
        }
      }
      default -> {}
    }
  }

  /**
   * {@code pack(N)}, {@code pack()}, {@code pack(push)}, {@code pack(push, N)}, {@code pack(pop)}.
   */
  private void pack(List<Token> line, Span at) {
    List<String> words =
        line.stream()
            .skip(1)
            .filter(token -> token.kind != Token.Kind.PUNCTUATOR)
            .map(Token::text)
            .toList();
    int boundary = words.isEmpty() ? 0 : macros.packingAt(macros.epoch());
    for (String word : words) {
      switch (word) {
        case "push" -> packings.push(boundary);
        case "pop" -> boundary = packings.isEmpty() ? boundary : packings.pop();
        case "0", "1", "2", "4", "8", "16" -> boundary = Integer.parseInt(word);
        default ->
            reporter.warn(
                "ignored",
                "#pragma pack takes push, pop, 1, 2, 4, 8 or 16; '" + word + "' is ignored",
                at);
      }
    }
    macros.setPacking(boundary);
  }

  /** Every supported extension is always enabled. */
  private void checkExtension(List<Token> line, Span at) {
    String extension = word(line, 2);
    if (word(line, 1).equals("EXTENSION")
        && word(line, 4).equals("enable")
        && !extension.equals("all")
        && !macros.dialect.has(extension)) {
      reporter.warn("extension", "extension '" + extension + "' is not supported", at);
      if (extension.equals("cl_khr_fp16")) {
        macros.enableHalf();
      }
    }
  }

  private Name quotedName(List<Token> line) {
    return macros.names().intern(word(line, 2).replace("\"", ""));
  }

  private static String word(List<Token> line, int index) {
    return index < line.size() ? line.get(index).text : "";
  }
}
