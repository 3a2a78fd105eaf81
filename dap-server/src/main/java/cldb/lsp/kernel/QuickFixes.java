package cldb.lsp.kernel;

import cldb.frontend.source.Span;
import cldb.lsp.text.FileProblem;
import cldb.lsp.text.Positions;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.TextEdit;

/** Turns what a message suggests into an edit. */
final class QuickFixes {
  private static final Pattern FIRST_TOKEN = Pattern.compile("[\\p{L}\\w$]+|==?");

  /** The last name in quotes, or else that of a call, is the one that the message is about. */
  private static final Pattern SUBJECT =
      Pattern.compile("'#?([\\p{L}\\w$]+)'[^']*; did you mean|the call (\\w+)");

  private static final String CONSTRUCTOR = "(...)";

  private QuickFixes() {}

  static Optional<FileProblem.Fix> of(String message, Span span) {
    if (span.text().isEmpty()) {
      return message.equals("expected ';'")
          ? Optional.of(new FileProblem.Fix("Insert ';'", new TextEdit(Positions.range(span), ";")))
          : Optional.empty();
    }
    return FileProblem.suggestionIn(message)
        .flatMap(
            meant ->
                wrongPart(message, span, meant)
                    .map(
                        wrong -> FileProblem.Fix.replacing(wrong, meant.replace(CONSTRUCTOR, ""))));
  }

  private static Optional<Span> wrongPart(String message, Span span, String meant) {
    boolean isAccessor = meant.equals(".") || meant.equals("->");
    if (span.macro() != null) {
      // The span is the macro's whole use, and only its arguments are the user's to mend here.
      Matcher subject = SUBJECT.matcher(message);
      if (isAccessor || !subject.find()) {
        return Optional.empty();
      }
      String name = subject.group(subject.group(1) == null ? 2 : 1);
      Matcher word = Pattern.compile("\\b" + Pattern.quote(name) + "\\b").matcher(span.text());
      return word.find() ? Optional.of(part(span, word.start(), word.end())) : Optional.empty();
    }
    if (isAccessor) {
      String wrong = meant.equals(".") ? "->" : ".";
      int at = span.text().lastIndexOf(wrong);
      return at < 0 ? Optional.empty() : Optional.of(part(span, at, at + wrong.length()));
    }
    Matcher first = FIRST_TOKEN.matcher(span.text());
    return first.lookingAt() ? Optional.of(part(span, 0, first.end())) : Optional.empty();
  }

  private static Span part(Span whole, int start, int end) {
    return new Span(whole.file(), whole.start() + start, whole.start() + end);
  }
}
