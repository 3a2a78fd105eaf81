package cldb.frontend.source;

import java.nio.CharBuffer;

/** Draws a source line with a caret under a span. */
final class Excerpt {
  /** Generated kernels can be one enormous line, of which only this much is shown. */
  private static final int WIDTH = 200;

  private Excerpt() {}

  static String of(Span span) {
    SourceFile file = span.file();
    CharSequence line =
        CharBuffer.wrap(file.text(), file.lineStart(span.line()), file.lineEnd(span.line()));
    int caret = Math.min(span.column() - 1, line.length());
    int from = line.length() > WIDTH ? Math.max(0, caret - WIDTH / 2) : 0;
    int to = Math.min(line.length(), from + WIDTH);
    StringBuilder text = new StringBuilder(from > 0 ? "..." : "");
    StringBuilder marks = new StringBuilder(" ".repeat(text.length()));
    for (int i = from; i < to; i++) {
      char c = line.charAt(i);
      text.append(c != '\t' && Character.isISOControl(c) ? ' ' : c);
      if (i < caret) {
        marks.append(c == '\t' ? '\t' : ' ');
      }
    }
    int length = Math.min(span.end() - span.start(), to - caret);
    marks.append('^').append("~".repeat(Math.max(0, length - 1)));
    return text + (to < line.length() ? "...\n" : "\n") + marks + "\n";
  }
}
