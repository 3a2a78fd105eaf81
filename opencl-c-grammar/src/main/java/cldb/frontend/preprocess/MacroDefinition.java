package cldb.frontend.preprocess;

import cldb.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A macro as an editor shows it.
 *
 * @param parameters null for a macro with no parameter list
 * @param place its name in the {@code #define}; null for a predefined macro
 */
public record MacroDefinition(
    String name, @Nullable List<String> parameters, String body, @Nullable Span place) {}
