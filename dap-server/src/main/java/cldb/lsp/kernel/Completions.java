package cldb.lsp.kernel;

import cldb.frontend.index.Meaning;
import cldb.frontend.preprocess.MacroDefinition;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.lsp.project.Project;
import cldb.lsp.text.Positions;
import cldb.lsp.text.UnparsedCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextEdit;

/** Offers what can be typed at a place: members after a dot, and else every name in force. */
public final class Completions {
  static final List<String> KEYWORDS =
      List.of(
          """
          bool break case char const constant continue default do double else enum extern float
          for generic global goto half if inline int kernel local long private read_only read_write
          restrict return short signed sizeof static struct switch typedef union unsigned vec_step
          void volatile while write_only __attribute__ __constant __global __kernel __local
          __private __read_only __read_write __write_only\
          """
              .split("\\s", -1));

  private static final List<String> DIRECTIVES =
      List.of(
          "define", "elif", "else", "endif", "error", "if", "ifdef", "ifndef", "include", "line",
          "pragma", "undef", "warning");

  private static final Pattern WORD = Pattern.compile("\\b[A-Za-z_]\\w*");

  /** How far back the words of a function with a broken heading are looked for. */
  private static final int NEARBY_CHARACTERS = 4000;

  /** Editors sort equally good matches in this order. */
  private enum Rank {
    LOCAL,
    PROGRAM,
    LANGUAGE,
    WORD
  }

  private final Cursor cursor;
  private final String prefix;
  private final Map<String, CompletionItem> items = new LinkedHashMap<>();

  private Completions(Cursor cursor) {
    this.cursor = cursor;
    prefix = cursor.prefix().text();
  }

  /** {@code isTriggered} if the editor asks by itself after a punctuation mark. */
  public static CompletionList at(
      Project project, Path file, Position position, boolean isTriggered) {
    return Cursor.at(project, file, position)
        .filter(_ -> project.buildOf(file).isPresent())
        .map(cursor -> new Completions(cursor).gather(isTriggered))
        .orElseGet(() -> new CompletionList(List.of()));
  }

  /** Adds a built-in function's description, which would make the whole list slow. */
  public static CompletionItem resolve(CompletionItem item) {
    if (item.getKind() == CompletionItemKind.Function
        && item.getDetail() == null
        && BuiltinManual.knows(item.getLabel())) {
      item.setDetail(DeclarationText.of(new Meaning.OfBuiltin(item.getLabel(), null)));
      item.setDocumentation(new Markdown().markup(BuiltinManual.summary(item.getLabel())).build());
    }
    return item;
  }

  private CompletionList gather(boolean isTriggered) {
    UnparsedCode code = cursor.code();
    int start = cursor.word().start();
    String directive = code.directiveUpTo(start).map(Span::text).orElse("");
    Span receiver = cursor.receiver().orElse(null);
    boolean isNumber = !prefix.isEmpty() && Character.isDigit(prefix.charAt(0));
    if (!code.isCode(cursor.offset()) || isNumber || directive.matches("(?s)#\\s*include\\b.*")) {
      return new CompletionList(List.of());
    }
    if (directive.matches("#\\s*")) {
      DIRECTIVES.forEach(name -> add(name, CompletionItemKind.Keyword, Rank.LANGUAGE));
    } else if (receiver != null) {
      cursor
          .lookAround((around, _) -> around.typeOf(receiver.text()))
          .flatMap(type -> type)
          .ifPresent(this::addMembers);
    } else if (!isTriggered) {
      addNames(directive.matches("#\\s*(if|elif|ifn?def|undef)\\b(?s).*"));
    }
    // More is offered after an underscore, and after each letter of a swizzle.
    return new CompletionList(prefix.isEmpty() || receiver != null, List.copyOf(items.values()));
  }

  private void addMembers(Type receiver) {
    Type holder = Cursor.holderOf(receiver);
    if (holder instanceof StructType struct) {
      Cursor.membersOf(struct).forEach(member -> add(member, Rank.LOCAL));
    } else if (holder instanceof VectorType vector) {
      swizzles(vector).stream()
          .map(name -> new Meaning.OfSwizzle(name, vector))
          .filter(swizzle -> DeclarationText.componentsOf(swizzle).isPresent())
          .forEach(swizzle -> add(swizzle, Rank.LOCAL));
    }
    Span accessor = cursor.code().accessorBefore(cursor.word().start()).orElseThrow();
    String right = holder.equals(receiver) ? "." : "->";
    int order = 0;
    for (CompletionItem item : items.values()) {
      item.setSortText("%04d".formatted(order++));
      if (!accessor.text().equals(right)) {
        item.setAdditionalTextEdits(List.of(new TextEdit(Positions.range(accessor), right)));
      }
    }
  }

  /** The usual ones, and what is typed so far with each component after it. */
  private List<String> swizzles(VectorType vector) {
    List<String> names =
        new ArrayList<>(List.of("x", "y", "z", "w", "xy", "xyz", "lo", "hi", "even", "odd"));
    for (int component = 0; component < vector.components(); component++) {
      names.add("s" + Character.forDigit(component, 16));
    }
    if (!prefix.isEmpty()) {
      names.add(prefix);
      "xyzwrgba0123456789cdef".chars().forEach(letter -> names.add(prefix + (char) letter));
    }
    return names;
  }

  private void addNames(boolean onlyMacros) {
    UnparsedCode code = cursor.code();
    boolean wantsTag =
        Set.of("struct", "union", "enum").contains(code.wordBefore(cursor.word().start()).text());
    boolean isInFunction =
        cursor
            .lookAround(
                (around, _) -> {
                  for (Meaning meaning : around.visible()) {
                    if (onlyMacros
                        ? meaning instanceof Meaning.OfMacro
                        : wantsTag == (meaning instanceof Meaning.OfTag)) {
                      add(meaning, rankOf(meaning));
                    }
                  }
                  return around.isInFunction();
                })
            .orElse(false);
    if (onlyMacros || wantsTag) {
      return;
    }
    KEYWORDS.forEach(name -> add(name, CompletionItemKind.Keyword, Rank.LANGUAGE));
    BuiltinManual.NAMES.forEach(name -> add(name, CompletionItemKind.Function, Rank.LANGUAGE));
    if (!isInFunction) {
      int end = cursor.word().start();
      WORD.matcher(code.file().text())
          .region(Math.max(0, end - NEARBY_CHARACTERS), end)
          .useTransparentBounds(true)
          .results()
          .filter(word -> code.isCode(word.end()))
          .forEach(word -> add(word.group(), CompletionItemKind.Text, Rank.WORD));
    }
  }

  private void add(Meaning meaning, Rank rank) {
    add(meaning.name(), kindOf(meaning), rank)
        .ifPresent(item -> item.setDetail(DeclarationText.of(meaning)));
  }

  private Optional<CompletionItem> add(String name, CompletionItemKind kind, Rank rank) {
    boolean isReserved =
        rank == Rank.LANGUAGE && kind != CompletionItemKind.Keyword && name.startsWith("_");
    if (!matches(name) || (isReserved && !prefix.startsWith("_")) || items.containsKey(name)) {
      return Optional.empty();
    }
    CompletionItem item = new CompletionItem(name);
    item.setKind(kind);
    item.setSortText(rank.ordinal() + name);
    items.put(name, item);
    return Optional.of(item);
  }

  /** Whether a name has the typed letters in their order, as editors match them. */
  private boolean matches(String name) {
    int found = 0;
    for (int at = 0; at < name.length() && found < prefix.length(); at++) {
      found +=
          Character.toLowerCase(name.charAt(at)) == Character.toLowerCase(prefix.charAt(found))
              ? 1
              : 0;
    }
    return found == prefix.length();
  }

  private static Rank rankOf(Meaning meaning) {
    return switch (meaning) {
      case Meaning.OfVariable(Variable it) when it.storage() != Variable.Storage.PROGRAM ->
          Rank.LOCAL;
      case Meaning.OfMacro(MacroDefinition it) when it.place() == null -> Rank.LANGUAGE;
      case Meaning.OfTypedef it when it.declaration() == null -> Rank.LANGUAGE;
      case Meaning.OfConstant it when it.declaration() == null -> Rank.LANGUAGE;
      default -> Rank.PROGRAM;
    };
  }

  private static CompletionItemKind kindOf(Meaning meaning) {
    return switch (meaning) {
      case Meaning.OfVariable _, Meaning.OfLabel _ -> CompletionItemKind.Variable;
      case Meaning.OfFunction _, Meaning.OfBuiltin _ -> CompletionItemKind.Function;
      case Meaning.OfTypedef _, Meaning.OfTag _ -> CompletionItemKind.Struct;
      case Meaning.OfConstant _ -> CompletionItemKind.EnumMember;
      case Meaning.OfMember _, Meaning.OfSwizzle _ -> CompletionItemKind.Field;
      case Meaning.OfMacro(MacroDefinition macro) ->
          macro.parameters() == null ? CompletionItemKind.Constant : CompletionItemKind.Function;
    };
  }
}
