package cldb.frontend.preprocess;

import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the {@code #if} groups of one file, and passes over the excluded ones. */
final class Conditionals {
  /** Evaluates an {@code #if}, {@code #elif}, {@code #ifdef} or {@code #ifndef}. */
  interface Test {
    boolean holds(Token word, List<Token> line);
  }

  private static final class Group {
    final Span start;
    boolean taken;
    boolean inElse;

    Group(Span start) {
      this.start = start;
    }
  }

  private final Lexer lexer;
  private final Test test;
  private final @Nullable PreprocessorListener listener;
  private final DiagnosticSink reporter;
  private final Deque<Group> open = new ArrayDeque<>();
  private boolean untouched = true;

  /** The macro of an {@code #ifndef} that has enclosed the whole file so far. */
  private @Nullable Name guard;

  Conditionals(
      Lexer lexer, Test test, @Nullable PreprocessorListener listener, DiagnosticSink reporter) {
    this.listener = listener;
    this.lexer = lexer;
    this.test = test;
    this.reporter = reporter;
  }

  /** Notes a token or directive, which outside every group means the file has no guard. */
  void noteContent() {
    untouched = false;
    if (open.isEmpty()) {
      guard = null;
    }
  }

  /** Carries out a directive if it is a conditional one, and says whether it was. */
  boolean handle(Token word) {
    if (opens(word)) {
      begin(word);
    } else if (!continues(word)) {
      return false;
    } else if (open.isEmpty()) {
      reporter.error(Macro.KIND, "#" + word.text + " has no #if", lexer.span(word));
      lexer.restOfLine();
    } else if (!proceed(word)) {
      skip();
    }
    return true;
  }

  /** Ends the file, and gives its include guard. */
  Optional<Name> finish() {
    while (!open.isEmpty()) {
      reporter.error(Macro.KIND, "this conditional has no #endif", open.pop().start);
    }
    return Optional.ofNullable(guard);
  }

  private void begin(Token word) {
    List<Token> line = lexer.restOfLine();
    boolean first = untouched;
    noteContent();
    if (first && word.is("ifndef") && line.size() == 1) {
      guard = line.getFirst().name;
    }
    Group group = new Group(lexer.span(word));
    open.push(group);
    group.taken = test.holds(word, line);
    if (!group.taken) {
      skip();
    }
  }

  /** Carries out {@code #elif}, {@code #else} or {@code #endif}; true if what follows is read. */
  private boolean proceed(Token word) {
    List<Token> line = lexer.restOfLine();
    Group group = open.element();
    if (word.is("endif")) {
      open.pop();
      return true;
    }
    if (open.size() == 1) {
      guard = null;
    }
    if (group.inElse) {
      reporter.error(Macro.KIND, "#" + word.text + " comes after #else", lexer.span(word));
    }
    group.inElse = word.is("else");
    boolean chosen = !group.taken && (group.inElse || test.holds(word, line));
    group.taken |= chosen;
    return chosen;
  }

  private void skip() {
    if (listener == null) {
      skipToBranch();
      return;
    }
    SourceFile file = lexer.file;
    int first = lexer.line() + 1;
    Token resumption = skipToBranch();
    int end =
        resumption == null ? file.text().length() : file.lineStart(file.lineAt(resumption.start));
    if (first <= file.lineCount() && file.lineStart(first) < end) {
      listener.leftOut(new Span(file, file.lineStart(first), end));
    }
  }

  /** Gives the directive after which reading goes on; null at the end of the file. */
  private @Nullable Token skipToBranch() {
    int nested = 0;
    while (lexer.skipToDirective()) {
      Token word = lexer.nextOnLine();
      if (word == null) {
        continue;
      }
      if (opens(word)) {
        nested++;
      } else if (nested > 0) {
        nested -= word.is("endif") ? 1 : 0;
      } else if (continues(word) && proceed(word)) {
        return word;
      }
    }
    return null;
  }

  private static boolean opens(Token word) {
    return word.is("if") || word.is("ifdef") || word.is("ifndef");
  }

  private static boolean continues(Token word) {
    return word.is("elif")
        || word.is("elifdef")
        || word.is("elifndef")
        || word.is("else")
        || word.is("endif");
  }
}
