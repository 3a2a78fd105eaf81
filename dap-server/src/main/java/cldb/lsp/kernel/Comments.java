package cldb.lsp.kernel;

import cldb.frontend.index.Meaning;
import cldb.frontend.index.Mention;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the comment that describes a declaration: the one after it on its line, or above it. */
final class Comments {
  private static final int MAX_LINES = 30;
  private static final Pattern TRAILING = Pattern.compile("[^/]*(//.*|/\\*.*\\*/)\\s*");
  private static final Pattern MARKS =
      Pattern.compile("^\\s*(/[/*]+[!<]?|\\*+(?!/))? ?|\\s*\\*+/\\s*$");

  private Comments() {}

  static String of(Mention declaration) {
    Span name = declaration.place();
    SourceFile file = name.file();
    Span whole = declaration.within();
    boolean isPart =
        declaration.isInFunction()
            || declaration.meaning() instanceof Meaning.OfMember
            || declaration.meaning() instanceof Meaning.OfConstant;
    Matcher trailing = TRAILING.matcher(file.lineText(name.line()));
    if (trailing.matches()) {
      return MARKS.matcher(trailing.group(1)).replaceAll("");
    }
    if (whole == null || whole.file() != file) {
      return above(file, name.line());
    }
    // The comment above a one-line declaration is about the whole of it.
    return !isPart
        ? above(file, whole.line())
        : name.line() == whole.line() ? "" : above(file, name.line());
  }

  private static String above(SourceFile file, int line) {
    Deque<String> lines = new ArrayDeque<>();
    boolean isInBlock = false;
    for (int at = line - 1; at >= 1 && lines.size() < MAX_LINES; at--) {
      String text = file.lineText(at).strip();
      isInBlock |= text.endsWith("*/");
      boolean opensBlock = isInBlock && text.contains("/*");
      if (opensBlock ? !text.startsWith("/*") : !isInBlock && !text.startsWith("//")) {
        break;
      }
      lines.addFirst(MARKS.matcher(text).replaceAll(""));
      isInBlock &= !opensBlock;
    }
    return isInBlock ? "" : String.join("\n", lines).strip();
  }
}
