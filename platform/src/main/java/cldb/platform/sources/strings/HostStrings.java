package cldb.platform.sources.strings;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A file's literals in their order, each with the ways to read it. */
final class HostStrings {
  private static final Pattern OPENCL_NAME =
      Pattern.compile("(?is).*\\.(cl|clh|ocl|opencl)(\\.\\w+)?");

  final List<Literal> literals;
  final Set<String> placeholders;
  private final List<List<Template>> readings = new ArrayList<>();

  /** A kernel file is a literal itself, which a host may fill in or run together. */
  HostStrings(String fileName, String text) {
    var scanner = new HostScanner(fileName, text);
    boolean isKernelFile =
        OPENCL_NAME.matcher(fileName).matches() && !isMostlyLiterals(scanner, text);
    literals = isKernelFile ? List.of(whole(text)) : scanner.literals;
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
