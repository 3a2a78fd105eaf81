package cldb.cli;

import cldb.frontend.Compilation;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Span;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.Locale;

/** What {@code cldb check --json} prints for editors. Places are physical, whatever #line says. */
final class CheckJson {
  private CheckJson() {}

  static String of(Compilation compilation) {
    // A problem with the options has no place, and is shown at the start of the source.
    var start = new Span(compilation.files().getFirst(), 0, 0);
    var diagnostics = new JsonArray();
    compilation.diagnostics().forEach(diagnostic -> add(diagnostic, start, diagnostics));
    var result = new JsonObject();
    result.add("diagnostics", diagnostics);
    return result.toString();
  }

  private static void add(Diagnostic diagnostic, Span otherwise, JsonArray all) {
    Span span = diagnostic.span() == null ? otherwise : diagnostic.span();
    JsonObject entry = place(span);
    entry.addProperty("severity", diagnostic.severity().name().toLowerCase(Locale.ROOT));
    entry.addProperty("kind", diagnostic.kind());
    entry.addProperty("message", diagnostic.message());
    all.add(entry);
    diagnostic.notes().forEach(note -> add(note, span, all));
  }

  private static JsonObject place(Span span) {
    var place = new JsonObject();
    place.addProperty("file", span.file().path().map(Path::toString).orElse(span.file().name()));
    place.addProperty("line", span.line());
    place.addProperty("column", span.column());
    place.addProperty(
        "endColumn",
        span.endLine() == span.line()
            ? span.endColumn()
            : span.file().lineText(span.line()).length() + 1);
    return place;
  }
}
