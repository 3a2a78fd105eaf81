package cldb.frontend.preprocess;

import cldb.frontend.options.BuildOptions;
import cldb.frontend.profile.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The macros that every program starts with. The fixed ones are in {@code predefined.txt}. */
final class PredefinedMacros {
  private static final Map<String, String> FIXED = load();

  private PredefinedMacros() {}

  /** For each name, what would follow it in a {@code #define}. */
  static Map<String, String> under(BuildOptions options, Dialect dialect) {
    Map<String, String> macros = new HashMap<>(FIXED);
    macros.put("__OPENCL_C_VERSION__", " " + options.version());
    for (String extension : dialect.extensions()) {
      macros.put(extension, " 1");
    }
    for (String feature : dialect.features()) {
      // The dot products are there in every version, and their macros with them.
      if (options.version() >= 200 || feature.startsWith("__opencl_c_integer_dot_product")) {
        macros.put(feature, " 1");
      }
    }
    if (options.has("-cl-fast-relaxed-math")) {
      macros.put("__FAST_RELAXED_MATH__", " 1");
    }
    boolean finite = options.has("-cl-finite-math-only") || options.has("-cl-fast-relaxed-math");
    macros.put("__FINITE_MATH_ONLY__", finite ? " 1" : " 0");
    macros.keySet().removeAll(dialect.absentMacros());
    for (Map.Entry<String, String> macro : dialect.macros().entrySet()) {
      macros.put(macro.getKey(), " " + macro.getValue());
    }
    return macros;
  }

  private static Map<String, String> load() {
    Map<String, String> macros = new HashMap<>();
    try (InputStream in =
        Objects.requireNonNull(PredefinedMacros.class.getResourceAsStream("predefined.txt"))) {
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1)) {
        int space = line.indexOf(' ');
        if (space > 0 && !line.startsWith("#")) {
          int end = line.lastIndexOf('(', space) < 0 ? space : line.indexOf('(');
          macros.put(line.substring(0, end), line.substring(end));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return macros;
  }
}
