package cldb.lsp.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import cldb.engine.builtins.Builtins;
import org.junit.jupiter.api.Test;

class BuiltinManualTest {
  @Test
  void everyRowDescribesSomeFunction() {
    assertThat(BuiltinManual.ENTRIES)
        .allMatch(entry -> BuiltinManual.NAMES.stream().anyMatch(entry.names().asMatchPredicate()));
  }

  @Test
  void signaturesTakeAsManyArgumentsAsTheOverloads() {
    for (String name : Builtins.library().names()) {
      assertThat(
              BuiltinManual.signatures(name).stream().map(it -> it.parameters().size()).distinct())
          .as(name)
          .hasSameElementsAs(
              Builtins.library().overloads(name).stream()
                  .map(it -> CallForm.of(it).parameters().size())
                  .toList());
    }
  }
}
