package cldb.lsp.kernel;

import cldb.frontend.index.Meaning;
import cldb.frontend.index.Mention;
import cldb.frontend.source.Span;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.EnumType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.lsp.project.Project;
import cldb.lsp.project.SourceUnit;
import cldb.lsp.text.Positions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.SymbolKind;

/** A file's functions, types, variables and macros, with members and enumerators inside types. */
public final class Outline {
  private Outline() {}

  /** In the order of the text. */
  public static List<DocumentSymbol> of(Project project, Path file) {
    Map<Span, List<Mention>> byDeclaration = new TreeMap<>(Comparator.comparingInt(Span::start));
    project.unitOf(file).stream()
        .flatMap(SourceUnit::declarations)
        .filter(mention -> !mention.isInFunction() && isIn(mention.span(), file))
        .forEach(
            mention ->
                byDeclaration
                    .computeIfAbsent(extentOf(mention), _ -> new ArrayList<>())
                    .add(mention));
    // A header that is read twice declares everything twice.
    return byDeclaration.values().stream()
        .flatMap(all -> symbols(all).stream())
        .distinct()
        .toList();
  }

  private static List<DocumentSymbol> symbols(List<Mention> declared) {
    Map<Boolean, List<Mention>> parts =
        declared.stream()
            .collect(
                Collectors.partitioningBy(
                    it ->
                        it.meaning() instanceof Meaning.OfMember
                            || it.meaning() instanceof Meaning.OfConstant));
    List<DocumentSymbol> inner =
        parts.getOrDefault(true, List.of()).stream()
            .map(it -> symbol(it, it.span()))
            .distinct()
            .toList();
    List<DocumentSymbol> outer =
        parts.getOrDefault(false, List.of()).stream()
            .filter(
                it ->
                    !(it.meaning() instanceof Meaning.OfTag
                        && declared.stream()
                            .anyMatch(
                                other ->
                                    other.meaning() instanceof Meaning.OfTypedef typedef
                                        && typedef.name().equals(it.meaning().name()))))
            .map(it -> symbol(it, extentOf(it)))
            .toList();
    if (outer.isEmpty() || inner.isEmpty()) {
      return outer.isEmpty() ? inner : outer;
    }
    outer.getFirst().setChildren(inner);
    return outer;
  }

  private static DocumentSymbol symbol(Mention mention, Span extent) {
    Meaning meaning = mention.meaning();
    return new DocumentSymbol(
        meaning.name(),
        kindOf(meaning),
        Positions.range(extent),
        Positions.range(mention.span()),
        detailOf(meaning));
  }

  private static String detailOf(Meaning meaning) {
    return switch (meaning) {
      case Meaning.OfFunction(FunctionDefinition function) ->
          function.isKernel() ? "kernel" : function.result().toString();
      case Meaning.OfVariable(Variable variable) -> DeclarationText.of(variable.declared(), "");
      case Meaning.OfMember member ->
          member.field().map(it -> DeclarationText.of(it.declared(), "")).orElse("");
      case Meaning.OfMacro _ -> "macro";
      default -> "";
    };
  }

  /** The whole declaration, where it lies around the name as editors need it to. */
  private static Span extentOf(Mention mention) {
    Span name = mention.span();
    Span whole = mention.within();
    return whole != null
            && whole.file() == name.file()
            && whole.start() <= name.start()
            && name.end() <= whole.end()
        ? whole
        : name;
  }

  private static boolean isIn(Span span, Path file) {
    return file.equals(span.file().path().orElse(null));
  }

  private static SymbolKind kindOf(Meaning meaning) {
    return switch (meaning) {
      case Meaning.OfFunction _ -> SymbolKind.Function;
      case Meaning.OfTypedef typedef -> kindOf(typedef.type().type());
      case Meaning.OfTag tag -> kindOf(tag.type());
      case Meaning.OfMember _ -> SymbolKind.Field;
      case Meaning.OfConstant _ -> SymbolKind.EnumMember;
      case Meaning.OfMacro _ -> SymbolKind.Constant;
      default -> SymbolKind.Variable;
    };
  }

  private static SymbolKind kindOf(Type type) {
    return type instanceof EnumType
        ? SymbolKind.Enum
        : type instanceof StructType ? SymbolKind.Struct : SymbolKind.Class;
  }
}
