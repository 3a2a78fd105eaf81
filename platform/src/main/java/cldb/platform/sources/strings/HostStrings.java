package cldb.platform.sources.strings;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A file's literals in their order, each with the ways to read it. */
final class HostStrings {
  private static final Pattern OPENCL_NAME =
      Pattern.compile("(?is).*\\.(cl|clh|ocl|opencl)(\\.\\w+)?");

  /** A loop or a branch in a template of Mako or Jinja. */
  private static final Pattern CONTROL =
      Pattern.compile(
          "(?m)^[ \\t]*%[ \\t]*((for|if|elif|else|while)\\b.*:|end(for|if|while))[ \\t]*$"
              + "|\\{%[-+]? *(for|if|elif|else|end|set)[^\\n]{0,200}?%}");

  final List<Literal> literals;
  final Set<String> placeholders;
  private final Set<Literal> operations;
  private final List<List<Template>> readings = new ArrayList<>();

  /** A kernel file is a literal itself, which a host may fill in or run together. */
  HostStrings(String fileName, String text) {
    var scanner = new HostScanner(fileName, text);
    boolean isKernelFile =
        OPENCL_NAME.matcher(fileName).matches() && !isMostlyLiterals(scanner, text);
    literals =
        (isKernelFile ? List.of(whole(text)) : scanner.literals)
            .stream().flatMap(literal -> cutAtControls(literal).stream()).toList();
    operations = scanner.operations;
    placeholders = isKernelFile ? Set.of() : scanner.placeholders;
    literals.forEach(literal -> readings.add(Template.readingsOf(literal, placeholders)));
  }

  int count() {
    return literals.size();
  }

  /** None for a number that no literal has. */
  List<Template> readingsOf(int literal) {
    return literal < 0 || literal >= count() ? List.of() : readings.get(literal);
  }

  /** Whether a library makes a statement of it, though it may have one line and no {@code ;}. */
  boolean isOperation(int literal) {
    return operations.contains(literals.get(literal));
  }

  /** The parts are then joined as a host's own loops and branches join strings. */
  private static List<Literal> cutAtControls(Literal whole) {
    var parts = new ArrayList<Literal>();
    String lead = whole.lead;
    int done = 0;
    for (MatchResult control : CONTROL.matcher(whole.text()).results().toList()) {
      parts.add(whole.part(lead, done, control.start()));
      lead = control.group();
      done = control.end();
    }
    parts.add(parts.isEmpty() ? whole : whole.part(lead, done, whole.length()));
    return parts;
  }

  /** As a kernel file is that a host includes into its own source. */
  private static boolean isMostlyLiterals(HostScanner scanner, String text) {
    int inLiterals =
        scanner.literals.stream().mapToInt(literal -> new BareCode(literal.text()).length()).sum();
    return 2L * inLiterals > new BareCode(text).length();
  }

  private static Literal whole(String text) {
    var whole = new Literal("");
    for (int i = 0; i < text.length(); i++) {
      whole.add(text.charAt(i), i);
    }
    return whole;
  }
}
