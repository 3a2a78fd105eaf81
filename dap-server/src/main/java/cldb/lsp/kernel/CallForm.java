package cldb.lsp.kernel;

import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.types.Type;
import java.util.List;
import java.util.stream.Stream;

/** One way to call a function or a macro; {@code head} is all that comes before the parentheses. */
record CallForm(String head, List<String> parameters) {
  static CallForm of(FunctionDefinition function) {
    return new CallForm(
        (function.isKernel() ? "kernel " : "")
            + DeclarationText.declare(function.result().toString(), function.name()),
        function.parameters().stream()
            .map(it -> DeclarationText.of(it.declared(), it.name()))
            .toList());
  }

  static CallForm of(BuiltinOverload overload) {
    return new CallForm(
        DeclarationText.declare(overload.result().toString(), overload.name()),
        Stream.concat(
                overload.parameters().stream().map(Type::toString),
                overload.variadic() ? Stream.of("...") : Stream.empty())
            .toList());
  }

  String label() {
    return head + "(" + String.join(", ", parameters) + ")";
  }

  boolean isVariadic() {
    return !parameters.isEmpty() && parameters.getLast().endsWith("...");
  }
}
