package cldb.frontend.options;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The options of {@code clBuildProgram}, {@code clCompileProgram} and {@code clLinkProgram}. */
public final class BuildOptions {
  /** The {@link Diagnostic#kind} of every problem with an option. */
  public static final String KIND = "build-option";

  /** The language with no {@code -cl-std}, as OpenCL has it. */
  public static final int DEFAULT_VERSION = 120;

  /** A {@code -D}, or with no value a {@code -U}. The name may have a parameter list. */
  public record Define(String name, @Nullable String value) {}

  private static final Set<String> STANDARD_FLAGS =
      Set.of(
          "-w",
          "-Werror",
          "-create-library",
          "-enable-link-options",
          "-cl-single-precision-constant",
          "-cl-denorms-are-zero",
          "-cl-fp32-correctly-rounded-divide-sqrt",
          "-cl-opt-disable",
          "-cl-strict-aliasing",
          "-cl-uniform-work-group-size",
          "-cl-no-subgroup-ifp",
          "-cl-mad-enable",
          "-cl-no-signed-zeros",
          "-cl-no-signed-zeroes",
          "-cl-unsafe-math-optimizations",
          "-cl-finite-math-only",
          "-cl-fast-relaxed-math",
          "-cl-kernel-arg-info");

  /** How the options of vendors and of clang begin. Any other unknown option is an error. */
  private static final List<String> VENDOR_PREFIXES =
      List.of(
          "-cl-",
          "-f",
          "-m",
          "-O",
          "-W",
          "-g",
          "-nv-",
          "-amd",
          "-ze-",
          "-qcom-",
          "-save-temps",
          "-dump",
          "-auto-prefetch",
          "-profiling",
          "-legacy",
          "-pedantic",
          "-std=",
          "-X",
          "--");

  private static final Set<String> TAKE_A_WORD = Set.of("-mllvm", "-Xclang", "-cl-nv-arch");

  private final List<Define> defines = new ArrayList<>();
  private final List<String> includeDirectories = new ArrayList<>();
  private final List<String> forcedIncludes = new ArrayList<>();
  private final Set<String> flags = new HashSet<>();
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final List<String> deviceWords = new ArrayList<>();
  private final BitSet includeWords = new BitSet();
  private @Nullable String sourcePath;
  private final List<String> ownPrefixes;
  private int version;

  private BuildOptions(int version, List<String> ownPrefixes) {
    this.version = version;
    this.ownPrefixes = ownPrefixes;
  }

  /** Never fails: see {@link #diagnostics}. */
  public static BuildOptions parse(String text) {
    return parse(text, DEFAULT_VERSION, List.of());
  }

  /**
   * Reads options as a device's compiler does.
   *
   * @param version the language with no {@code -cl-std}
   * @param ownPrefixes how the options begin that the device knows. They only guide an optimizer.
   */
  public static BuildOptions parse(String text, int version, List<String> ownPrefixes) {
    BuildOptions options = new BuildOptions(version, ownPrefixes);
    Deque<OptionWord> words = new ArrayDeque<>(OptionWord.split(text));
    while (!words.isEmpty()) {
      options.read(words.remove(), words);
    }
    return options;
  }

  public List<Define> defines() {
    return List.copyOf(defines);
  }

  /** The {@code -I} folders, as written. */
  public List<String> includeDirectories() {
    return includeDirectories.stream().map(HostPaths::readable).toList();
  }

  /** The {@code -include} files, as written. */
  public List<String> forcedIncludes() {
    return List.copyOf(forcedIncludes);
  }

  /** The language version as {@code __OPENCL_C_VERSION__} gives it; 120 by default. */
  public int version() {
    return version;
  }

  /** Whether a standard option with no value, such as {@code -create-library}, was given. */
  public boolean has(String flag) {
    return flags.contains(flag);
  }

  /** The path after {@code -s} or {@code -p}, as written. {@link HostPaths#find} finds its file. */
  public Optional<String> sourcePath() {
    return Optional.ofNullable(sourcePath);
  }

  /** The options without {@code -g}, {@code -s} and {@code -p}, for a real device's compiler. */
  public String forDevice() {
    return String.join(" ", deviceWords);
  }

  /** As {@link #forDevice}, and without the {@link #includeDirectories}. */
  public String withoutIncludeDirectories() {
    return IntStream.range(0, deviceWords.size())
        .filter(i -> !includeWords.get(i))
        .mapToObj(deviceWords::get)
        .collect(Collectors.joining(" "));
  }

  /** Errors and warnings about the options. A compilation reports them too. */
  public List<Diagnostic> diagnostics() {
    return List.copyOf(diagnostics);
  }

  /** False where the API answers {@code CL_INVALID_BUILD_OPTIONS}. */
  public boolean isValid() {
    return diagnostics.stream().noneMatch(Diagnostic::isError);
  }

  private void read(OptionWord word, Deque<OptionWord> rest) {
    String option = word.value();
    if (option.equals("-g") || option.isEmpty()) {
      return;
    }
    if (isSourceOption(word)) {
      readSourcePath(option, rest);
      return;
    }
    deviceWords.add(word.raw());
    if (STANDARD_FLAGS.contains(option)) {
      flags.add(option);
    } else if (option.startsWith("-cl-std=")) {
      readVersion(option);
    } else if (option.startsWith("-D") || option.startsWith("-U")) {
      argument(option, 2, rest).ifPresent(macro -> define(option.startsWith("-D"), macro));
    } else if (option.startsWith("-I") || option.startsWith("-isystem")) {
      int first = deviceWords.size() - 1;
      argument(option, option.startsWith("-I") ? 2 : "-isystem".length(), rest)
          .ifPresent(includeDirectories::add);
      includeWords.set(first, deviceWords.size());
    } else if (option.equals("-include")) {
      argument(option, option.length(), rest).ifPresent(forcedIncludes::add);
    } else if (isOwn(option) || VENDOR_PREFIXES.stream().anyMatch(option::startsWith)) {
      if (!isOwn(option)) {
        warn(
            "build option '"
                + option
                + "' is ignored"
                + Spelling.suggestion(option, STANDARD_FLAGS));
      }
      if (TAKE_A_WORD.contains(option) && !rest.isEmpty()) {
        deviceWords.add(rest.remove().raw());
      }
    } else {
      fail("unknown build option '" + option + "'" + Spelling.suggestion(option, STANDARD_FLAGS));
    }
  }

  private boolean isOwn(String option) {
    return ownPrefixes.stream().anyMatch(option::startsWith);
  }

  private static boolean isSourceOption(OptionWord word) {
    String raw = word.raw();
    return (raw.startsWith("-s") || raw.startsWith("-p"))
        && (raw.length() == 2 || "\"'/=.".indexOf(raw.charAt(2)) >= 0);
  }

  /** The path runs to the next option, so that it may hold spaces without quotes. */
  private void readSourcePath(String option, Deque<OptionWord> rest) {
    StringBuilder path = new StringBuilder(option.substring(option.startsWith("=", 2) ? 3 : 2));
    while (!rest.isEmpty() && !rest.element().raw().startsWith("-")) {
      path.append(path.isEmpty() ? "" : " ").append(rest.remove().value());
    }
    if (path.isEmpty()) {
      warn("build option '" + option + "' has no path after it");
    } else {
      sourcePath = HostPaths.readable(path.toString());
    }
  }

  private void readVersion(String option) {
    switch (option.substring("-cl-std=".length()).toUpperCase(Locale.ROOT)) {
      case "CL", "CL1.0" -> version = 100;
      case "CL1.1" -> version = 110;
      case "CL1.2" -> version = 120;
      case "CL2.0" -> version = 200;
      case "CL3.0" -> version = 300;
      default -> fail("'" + option + "' is not one of CL1.0, CL1.1, CL1.2, CL2.0 and CL3.0");
    }
  }

  private Optional<String> argument(String option, int nameLength, Deque<OptionWord> rest) {
    if (option.length() > nameLength) {
      return Optional.of(option.substring(nameLength));
    }
    if (rest.isEmpty() || rest.element().raw().startsWith("-")) {
      fail("build option '" + option + "' needs a value");
      return Optional.empty();
    }
    deviceWords.add(rest.element().raw());
    return Optional.of(rest.remove().value());
  }

  private void define(boolean defined, String macro) {
    int equals = macro.indexOf('=');
    String name = equals < 0 ? macro : macro.substring(0, equals);
    if (name.isEmpty() || !Character.isJavaIdentifierStart(name.charAt(0))) {
      fail("'" + name + "' cannot be the name of a macro");
    } else if (defined) {
      defines.add(new Define(name, equals < 0 ? "1" : macro.substring(equals + 1)));
    } else {
      defines.add(new Define(name, null));
    }
  }

  private void warn(String message) {
    diagnostics.add(Diagnostic.warning(KIND, message, null));
  }

  private void fail(String message) {
    diagnostics.add(Diagnostic.error(KIND, message, null));
  }
}
