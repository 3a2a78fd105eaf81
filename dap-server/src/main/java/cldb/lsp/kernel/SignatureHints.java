package cldb.lsp.kernel;

import cldb.frontend.index.Meaning;
import cldb.frontend.index.Mention;
import cldb.frontend.index.SourceIndex;
import cldb.frontend.preprocess.MacroDefinition;
import cldb.frontend.source.Span;
import cldb.frontend.tree.FunctionDefinition;
import cldb.lsp.project.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;

/** Shows the parameters of the call that is being typed. */
public final class SignatureHints {
  private SignatureHints() {}

  /** Of the innermost call around a place; empty outside any. */
  public static Optional<SignatureHelp> at(Project project, Path file, Position position) {
    return Cursor.at(project, file, position)
        .filter(cursor -> !cursor.code().openBrackets(cursor.offset()).isEmpty())
        .flatMap(cursor -> cursor.lookAround((_, analysis) -> innermost(cursor, analysis.index())))
        .flatMap(help -> help);
  }

  private static Optional<SignatureHelp> innermost(Cursor cursor, SourceIndex index) {
    return cursor.code().openBrackets(cursor.offset()).stream()
        .filter(open -> cursor.code().at(open.offset()) == '(')
        .flatMap(
            open ->
                help(cursor, cursor.code().wordBefore(open.offset()).text(), open.commas(), index)
                    .stream())
        .findFirst();
  }

  private static Optional<SignatureHelp> help(
      Cursor cursor, String name, int argument, SourceIndex index) {
    Map<CallForm, MarkupContent> forms = new LinkedHashMap<>();
    for (Mention declaration :
        index.mentions().stream()
            .filter(it -> it.declares() && it.meaning().name().equals(name))
            .toList()) {
      CallForm signature =
          switch (declaration.meaning()) {
            case Meaning.OfFunction(FunctionDefinition function) -> CallForm.of(function);
            case Meaning.OfMacro(MacroDefinition macro) when macro.parameters() != null ->
                new CallForm(name, macro.parameters());
            default -> null;
          };
      if (signature != null && !isBeingDeclared(declaration, cursor)) {
        forms.putIfAbsent(signature, new Markdown().text(Comments.of(declaration)).build());
      }
    }
    if (BuiltinManual.knows(name)) {
      MarkupContent summary = new Markdown().markup(BuiltinManual.summary(name)).build();
      BuiltinManual.signatures(name).forEach(signature -> forms.put(signature, summary));
    }
    if (forms.isEmpty()) {
      return Optional.empty();
    }
    List<CallForm> all = List.copyOf(forms.keySet());
    CallForm active =
        all.stream()
            .filter(it -> it.isVariadic() || argument < it.parameters().size())
            .findFirst()
            .orElse(all.getFirst());
    return Optional.of(
        new SignatureHelp(
            all.stream().map(it -> information(it, Objects.requireNonNull(forms.get(it)))).toList(),
            all.indexOf(active),
            active.isVariadic() ? Math.min(argument, active.parameters().size() - 1) : argument));
  }

  /** Whether the parentheses at the cursor are those of this very declaration. */
  private static boolean isBeingDeclared(Mention declaration, Cursor cursor) {
    Span name = declaration.span();
    return cursor.file().equals(name.file().path().orElse(null))
        && cursor.code().openBrackets(cursor.offset()).stream()
            .anyMatch(open -> cursor.code().wordBefore(open.offset()).start() == name.start());
  }

  private static SignatureInformation information(CallForm signature, MarkupContent description) {
    List<ParameterInformation> parameters = new ArrayList<>();
    int start = signature.head().length() + "(".length();
    for (String text : signature.parameters()) {
      ParameterInformation parameter = new ParameterInformation();
      parameter.setLabel(Tuple.two(start, start + text.length()));
      parameters.add(parameter);
      start += text.length() + ", ".length();
    }
    return new SignatureInformation(signature.label(), description, parameters);
  }
}
