package cldb.lsp.kernel;

import cldb.frontend.index.Meaning;
import cldb.frontend.index.Mention;
import cldb.frontend.preprocess.MacroDefinition;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Predeclared;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.lsp.project.SourceUnit;
import cldb.lsp.text.UnparsedCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a word in a unit means. The checker knows that for the code it has understood. In a
 * statement with an error, an excluded branch or a macro that is never used, the word is taken for
 * the nearest declaration of its name.
 */
record Names(SourceUnit unit) {
  private static final Pattern NAMES_NO_CODE =
      Pattern.compile("#\\s*((include|error|warning|line)\\b.*)?", Pattern.DOTALL);
  private static final Pattern MACRO_PARAMETERS = Pattern.compile("#\\s*define\\s+\\w+\\(([^)]*)");

  /** The same thing in every unit that shares its first declaration. */
  record Identity(Class<?> kind, String name, @Nullable Path file, int offset) {}

  /** A word in a macro's body may mean something else in each expansion; this is the first. */
  Optional<Meaning> meaningOf(Span word) {
    List<Mention> named = unit.mentionsOf(word.text());
    return named.stream()
        .filter(mention -> word.equals(plain(mention.spelling())))
        .map(Mention::meaning)
        .findFirst()
        .or(() -> guess(word, named.stream().filter(Mention::declares).toList()))
        .or(
            () ->
                named.stream()
                    .map(Mention::meaning)
                    .filter(Meaning.OfMacro.class::isInstance)
                    .findFirst());
  }

  /** As {@link #meaningOf}, for a word that the checker has not seen. */
  Optional<Meaning> guess(Span word, List<Mention> declarations) {
    UnparsedCode code = unit.code(word.file());
    if (isOwnedByDirective(word, code)) {
      return Optional.empty();
    }
    boolean isMember = code.accessorBefore(word.start()).isPresent();
    boolean isTag =
        Set.of("struct", "union", "enum").contains(code.wordBefore(word.start()).text());
    List<Mention> candidates =
        declarations.stream()
            .filter(
                it ->
                    it.meaning() instanceof Meaning.OfMacro
                        || (isMember == (it.meaning() instanceof Meaning.OfMember)
                            && isTag == (it.meaning() instanceof Meaning.OfTag)))
            .toList();
    if (isMember) {
      boolean isUnique = candidates.stream().map(Mention::meaning).distinct().count() == 1;
      return isUnique ? Optional.of(candidates.getFirst().meaning()) : Optional.empty();
    }
    List<Mention> local = candidates.stream().filter(it -> isLocalTo(it, word)).toList();
    return local.reversed().stream()
        .filter(
            it ->
                it.span().start() <= word.start()
                    && code.staysInBlock(it.span().start(), word.start()))
        .findFirst()
        .or(() -> candidates.stream().filter(it -> !it.isInFunction()).findFirst())
        .or(() -> local.stream().findFirst())
        .map(Mention::meaning)
        .or(() -> ofLanguage(word.text()));
  }

  List<Mention> declarationsOf(Meaning meaning) {
    return unit.declarations().filter(mention -> isSame(mention.meaning(), meaning)).toList();
  }

  /** The declaration that has the body or the value, or else the last. */
  Optional<Mention> definitionOf(Meaning meaning) {
    Span defined =
        switch (meaning) {
          case Meaning.OfFunction(FunctionDefinition function) -> function.span();
          case Meaning.OfVariable(Variable variable) -> variable.span();
          case Meaning.OfMacro(MacroDefinition macro) -> plain(macro.place());
          default -> null;
        };
    List<Mention> all = declarationsOf(meaning);
    return all.stream()
        .filter(mention -> mention.span().equals(defined))
        .findFirst()
        .or(() -> all.reversed().stream().findFirst());
  }

  /** Macros go by their names alone, since branches define them in turn. */
  Identity identityOf(Meaning meaning, List<Mention> declarations) {
    Span first =
        meaning instanceof Meaning.OfMacro
            ? null
            : declarations.stream()
                .filter(mention -> mention.meaning().equals(meaning))
                .map(Mention::place)
                .findFirst()
                .orElse(null);
    return first == null
        ? new Identity(meaning.getClass(), meaning.name(), null, 0)
        : new Identity(
            meaning.getClass(), meaning.name(), first.file().path().orElse(null), first.start());
  }

  /** A span as a word of the text is, under no {@code #line} and from no macro. */
  private static @Nullable Span plain(@Nullable Span span) {
    return span == null ? null : new Span(span.file(), span.start(), span.end());
  }

  /** The language's own type, constant or function of this name. */
  private static Optional<Meaning> ofLanguage(String name) {
    return Optional.ofNullable(
        switch (Predeclared.NAMES.get(name)) {
          case Symbol.TypeName(Qualified type) -> new Meaning.OfTypedef(name, type, null);
          case Symbol.Constant constant -> new Meaning.OfConstant(name, constant.value(), null);
          case null, default ->
              BuiltinManual.knows(name) ? new Meaning.OfBuiltin(name, null) : null;
        });
  }

  private static boolean isSame(Meaning one, Meaning other) {
    return one instanceof Meaning.OfMacro && other instanceof Meaning.OfMacro
        ? one.name().equals(other.name())
        : one.equals(other);
  }

  private static boolean isLocalTo(Mention declaration, Span word) {
    Span function = declaration.within();
    return declaration.isInFunction()
        && function != null
        && function.file() == word.file()
        && function.start() <= word.start()
        && word.end() <= function.end();
  }

  /** A directive's own name, a part of a header's, or a macro's parameter. */
  private static boolean isOwnedByDirective(Span word, UnparsedCode code) {
    Span before = code.directiveUpTo(word.start()).orElse(null);
    if (before == null) {
      return false;
    }
    Matcher parameters = MACRO_PARAMETERS.matcher(before.text() + word.text());
    return NAMES_NO_CODE.matcher(before.text()).matches()
        || (parameters.lookingAt()
            && List.of(parameters.group(1).split("\\W+", -1)).contains(word.text()));
  }
}
