package cldb.engine;

import cldb.engine.fault.CheckKind;
import cldb.engine.memory.NdRange;
import cldb.frontend.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The comments of the form {@code // name: text} that say how a language test runs and ends. */
record TestDirectives(List<Directive> all) {
  record Directive(String name, String text, int line) {}

  private static final Pattern FORM =
      Pattern.compile(
          "// (global|local|offset|options|sub-group|lockstep|chaos|checks|expect|error|fault|other): ?(.*)");

  static TestDirectives of(String source) {
    List<Directive> all = new ArrayList<>();
    List<String> lines = source.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher matcher = FORM.matcher(lines.get(i));
      if (matcher.find()) {
        all.add(new Directive(matcher.group(1), matcher.group(2), i + 1));
      }
    }
    return new TestDirectives(all);
  }

  List<Directive> named(String name) {
    return all.stream().filter(directive -> directive.name().equals(name)).toList();
  }

  String text(String name, String otherwise) {
    return named(name).stream().map(Directive::text).findFirst().orElse(otherwise);
  }

  NdRange range() {
    long[] global = sizes(text("global", "1"));
    return new NdRange(
        sizes(text("offset", "0 ".repeat(global.length))),
        global,
        sizes(text("local", "1 ".repeat(global.length))));
  }

  Profile profile() {
    Profile own = Profile.OWN;
    String lockstep = text("lockstep", "");
    int size = Integer.parseInt(text("sub-group", lockstep.isEmpty() ? "32" : lockstep).strip());
    return new Profile(own.name(), size, !lockstep.isEmpty(), own.dialect(), own.answers())
        .withChaos(
            named("chaos").stream().mapToLong(seed -> Long.parseLong(seed.text())).findFirst());
  }

  Set<CheckKind> checks() {
    Set<CheckKind> kinds = CheckKind.defaults();
    for (Directive directive : named("checks")) {
      kinds.remove(CheckKind.SPOT_CHECK);
      Stream.of(directive.text().split(","))
          .forEach(
              id ->
                  kinds.add(
                      CheckKind.valueOf(id.strip().toUpperCase(Locale.ROOT).replace('-', '_'))));
    }
    return kinds;
  }

  private static long[] sizes(String text) {
    return Stream.of(text.strip().split(" +")).mapToLong(Long::parseLong).toArray();
  }
}
