package cldb.platform.report;

import cldb.platform.report.Finding.Place;
import com.google.gson.GsonBuilder;
import java.io.File;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Findings in the Static Analysis Results Interchange Format, which CI services display. */
final class Sarif {
  private Sarif() {}

  static String of(Collection<Reporter.Tally> tallies, Optional<String> failure, Path subject) {
    // GitHub rejects the whole file if one result has no location.
    var whole = new Place("", subject.toString(), subject.toAbsolutePath().normalize(), 1, 1, 2);
    var rules = tallies.stream().map(tally -> tally.finding.kind()).distinct().map(Sarif::rule);
    var driver = object("name", "cldb", "version", Version.current(), "rules", rules.toList());
    var run =
        object(
            "tool", object("driver", driver),
            "invocations", List.of(invocation(failure)),
            "columnKind", "utf16CodeUnits",
            "results", tallies.stream().map(tally -> result(tally, whole)).toList());
    var log =
        object(
            "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
            "version", "2.1.0",
            "runs", List.of(run));
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(log) + "\n";
  }

  private static Map<String, Object> invocation(Optional<String> failure) {
    var notices = failure.stream().map(cause -> object("level", "error", "message", text(cause)));
    return object(
        "executionSuccessful", failure.isEmpty(), "toolExecutionNotifications", notices.toList());
  }

  private static Map<String, Object> rule(String kind) {
    return object(
        "id",
        kind,
        "shortDescription",
        text(Rules.summary(kind)),
        "fullDescription",
        text(Rules.description(kind)),
        "help",
        text(Rules.help(kind)));
  }

  private static Map<String, Object> result(Reporter.Tally tally, Place whole) {
    Finding finding = tally.finding;
    var result =
        object(
            "ruleId",
            finding.kind(),
            "level",
            "error",
            "message",
            text(finding.message()),
            "occurrenceCount",
            tally.count);
    List<Place> places = finding.withHostsPlaces();
    result.put("locations", List.of(location(places.isEmpty() ? whole : places.getFirst())));
    if (places.size() > 1) {
      var frames = places.stream().map(place -> object("location", location(place))).toList();
      result.put("stacks", List.of(object("frames", frames)));
    }
    if (finding.related() != null) {
      result.put("relatedLocations", List.of(location(finding.related())));
    }
    return result;
  }

  private static Map<String, Object> location(Place place) {
    var region =
        object(
            "startLine", Math.max(1, place.line()),
            "startColumn", place.column(),
            "endColumn", place.endColumn());
    var artifact = object("uri", uri(place));
    var location =
        object("physicalLocation", object("artifactLocation", artifact, "region", region));
    if (!place.label().isEmpty()) {
      location.put("message", text(place.label()));
    }
    return location;
  }

  /** Relative to the current folder where that is possible, so that CI finds the file. */
  private static String uri(Place place) {
    Path here = Path.of("").toAbsolutePath();
    Path file = place.file();
    if (file != null && !file.startsWith(here)) {
      return file.toUri().toString();
    }
    String name = file == null ? place.name() : here.relativize(file).toString();
    return URLEncoder.encode(name.replace(File.separatorChar, '/'), StandardCharsets.UTF_8)
        .replace("+", "%20")
        .replace("%2F", "/");
  }

  /** In SARIF's messages, square brackets would start a link. */
  private static Map<String, Object> text(String text) {
    return object("text", text.replaceAll("\\[([^\\[\\]]*)\\]\\(", "\\\\[$1\\\\]("));
  }

  private static Map<String, Object> object(Object... keysAndValues) {
    var object = new LinkedHashMap<String, Object>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return object;
  }
}
