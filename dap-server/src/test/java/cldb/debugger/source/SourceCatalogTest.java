package cldb.debugger.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import cldb.debugger.Source;
import cldb.frontend.source.SourceFile;
import java.util.List;
import org.junit.jupiter.api.Test;

class SourceCatalogTest {
  private final SourceCatalog catalog = new SourceCatalog(_ -> {});

  @Test
  void theSameTextKeepsItsNumber() {
    Source first = catalog.embed(SourceFile.of("a", "int x;"));
    assertNotEquals(first, catalog.embed(SourceFile.of("a", "int y;")));
    assertEquals(first, catalog.embed(SourceFile.of("b", "int x;")));
  }

  @Test
  void forgetsTheOldestTextBeyondItsLimit() {
    for (String letter : List.of("a", "b", "c")) {
      catalog.embed(SourceFile.of(letter, letter.repeat(12_000_000)));
    }
    assertEquals(List.of("b", "c"), catalog.all().stream().map(Source::name).toList());
  }
}
