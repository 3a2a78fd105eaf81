package cldb.frontend.profile;

import cldb.frontend.options.LanguageSupport;
import java.util.List;
import java.util.Map;

/**
 * The OpenCL C that a device's compiler takes.
 *
 * @param defaultVersion the language version with no {@code -cl-std}, as 120 for 1.2
 * @param extensions those that are advertised; each is also a macro
 * @param features the optional features of OpenCL C 3.0, which are macros from version 2.0 on
 * @param macros its other macros, from name to replacement
 */
public record Dialect(
    int defaultVersion,
    List<String> extensions,
    List<String> features,
    Map<String, String> macros) {
  static final Dialect OWN =
      new Dialect(120, LanguageSupport.EXTENSIONS, LanguageSupport.FEATURES, Map.of());

  /** Whether it has the extension or feature of this name. */
  public boolean has(String name) {
    return extensions.contains(name) || features.contains(name);
  }
}
