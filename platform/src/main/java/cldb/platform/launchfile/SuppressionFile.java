package cldb.platform.launchfile;

import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import cldb.platform.report.AllChecks;
import cldb.platform.report.HostCheck;
import cldb.platform.report.Suppression;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the file of {@code --suppressions}. Mistakes are {@link LaunchFileException}s. */
public final class SuppressionFile {
  private static final int VERSION = 1;
  private static final List<String> FIELDS =
      List.of("kind", "kernel", "file", "line", "call", "message");

  private SuppressionFile() {}

  /** Its rules, in order. */
  public static List<Suppression> read(Path file) {
    Attribute root = JsonDocument.parse(InputFiles.readText(file), file);
    Attribute version = root.member("version");
    if (version != null && version.integer(1) > VERSION) {
      throw version.error("this cldb reads suppressions up to version " + VERSION + "; update it");
    }
    root.allowOnly(List.of("version", "ignore", "$schema"), "field");
    Attribute rules =
        root.optional("ignore").orElseThrow(() -> root.error("the list \"ignore\" is missing"));
    if (!rules.json().isJsonArray()) {
      throw rules.expected("a list of rules");
    }
    return rules.elements().stream().map(SuppressionFile::rule).toList();
  }

  private static Suppression rule(Attribute rule) {
    rule.allowOnly(FIELDS, "field");
    Optional<Check> kind = rule.optional("kind").map(SuppressionFile::kind);
    requireOneSide(rule, kind);
    return new Suppression(
        kind.orElse(null),
        pattern(rule, "kernel"),
        rule.optional("file").map(SuppressionFile::file).orElse(null),
        rule.optional("line")
            .map(line -> Math.clamp(line.integer(1), 1, Integer.MAX_VALUE))
            .orElse(0),
        pattern(rule, "call"),
        pattern(rule, "message"));
  }

  private static Check kind(Attribute given) {
    if (given.text().equals(CheckKind.SPOT_CHECK.id())) {
      throw given.error(
          "what spot-check finds is of the kind data-race or uninitialized; name one of those");
    }
    return AllChecks.byId(given.text())
        .orElseThrow(() -> given.unknown("kind", given.text(), AllChecks.ids()));
  }

  /** A rule that could match nothing is a mistake. */
  private static void requireOneSide(Attribute rule, Optional<Check> kind) {
    if (kind.isEmpty() || kind.get().equals(CheckKind.DATA_RACE)) {
      return; // A race of commands has both a kernel and a call.
    }
    boolean isOfHost = kind.get() instanceof HostCheck;
    for (String name : isOfHost ? List.of("kernel") : List.of("call", "message")) {
      Attribute field = rule.member(name);
      if (field != null) {
        throw field.error(
            isOfHost
                ? "API errors and leaks have no kernel; use \"call\" or \"message\""
                : "this field is for API errors, leaks and races of commands only");
      }
    }
  }

  private static @Nullable String pattern(Attribute rule, String name) {
    return rule.optional(name).map(Attribute::text).orElse(null);
  }

  /** A pattern that begins with dots starts from the file's own folder. */
  private static String file(Attribute given) {
    String pattern = given.text().replace('\\', '/');
    if (pattern.isBlank() || pattern.chars().anyMatch(Character::isISOControl)) {
      throw given.expected("a file's name, with slashes between folders");
    }
    if (!pattern.startsWith("./") && !pattern.startsWith("../")) {
      return pattern;
    }
    // A pattern is no path on every system, so only its dots are resolved.
    String rest = pattern.replaceFirst("^(\\.\\.?/)++", "");
    String dots = pattern.substring(0, pattern.length() - rest.length());
    Path folder = given.document().directory().toAbsolutePath().resolve(dots).normalize();
    return folder.toString().replaceFirst("[/\\\\]$", "") + "/" + rest;
  }
}
