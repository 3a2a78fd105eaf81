package cldb.platform.programs;

import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a device's build log name the user's file, where a host has built it with other text. */
final class DeviceLog {
  private DeviceLog() {}

  static String located(String log, List<CompileRequest> inputs) {
    String located = log;
    for (CompileRequest input : inputs) {
      SourceFile source = input.source();
      located =
          Pattern.compile(Pattern.quote(source.name()) + ":([1-9]\\d{0,8}):([1-9]\\d{0,8})")
              .matcher(located)
              .replaceAll(found -> Matcher.quoteReplacement(place(source, found)));
    }
    return located;
  }

  private static String place(SourceFile source, MatchResult found) {
    int line = Integer.parseInt(found.group(1));
    int column = Integer.parseInt(found.group(2));
    if (line > source.lineCount() || column > source.lineText(line).length() + 1) {
      return found.group();
    }
    int offset = source.lineStart(line) + column - 1;
    return new Span(source, offset, offset).toString();
  }
}
