package cldb.lsp.launch;

import cldb.lsp.project.Project;
import cldb.lsp.text.LenientJson;
import cldb.lsp.text.Positions;
import cldb.platform.launchfile.LaunchNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Offers the names that a launch file allows at a place, a kernel's arguments among them. */
public final class LaunchCompletions {
  private final TypedLaunchFile launch;
  private final int offset;
  private final boolean snippets;

  private LaunchCompletions(TypedLaunchFile launch, int offset, boolean snippets) {
    this.launch = launch;
    this.offset = offset;
    this.snippets = snippets;
  }

  /** With {@code snippets}, the editor can put the cursor inside a new value. */
  public static CompletionList at(Project project, Path path, Position position, boolean snippets) {
    return new CompletionList(
        TypedLaunchFile.of(project, path)
            .map(
                launch ->
                    new LaunchCompletions(
                            launch, Positions.offset(launch.file(), position), snippets)
                        .in(launch.json(), launch.root()))
            .orElse(List.of()));
  }

  private List<CompletionItem> in(LenientJson value, LaunchNames.Slot slot) {
    return switch (value.kind()) {
      case OBJECT ->
          slot.keys() == null || !value.holds(offset)
              ? List.of()
              : inObject(value, slot.keys().get());
      case ARRAY ->
          value.elements().stream()
              .filter(it -> it.holds(offset))
              .findFirst()
              .map(it -> in(it, slot.element()))
              .orElse(List.of());
      case STRING, BARE -> words(slot, value);
    };
  }

  private List<CompletionItem> inObject(LenientJson object, LaunchNames.Keys keys) {
    for (LenientJson.Member member : object.members()) {
      if (member.key().holds(offset)) {
        return keys(object, keys, member);
      }
      LaunchNames.Slot slot = keys.slotOf(member.key().text());
      LenientJson value = member.value();
      if (value != null && value.holds(offset)) {
        return slot == null ? List.of() : in(value, slot);
      }
      if (member.key().end() < offset && isRightAfterColon(member.key())) {
        return slot == null ? List.of() : words(slot, null);
      }
    }
    return keys(object, keys, null);
  }

  private boolean isRightAfterColon(LenientJson key) {
    return launch
        .file()
        .text()
        .substring(key.end(), Math.min(offset, key.end() + 100))
        .strip()
        .equals(":");
  }

  /** Those that the object lacks, each with the start of a value unless it has a colon. */
  private List<CompletionItem> keys(
      LenientJson object, LaunchNames.Keys keys, LenientJson.@Nullable Member typed) {
    Set<String> given = new HashSet<>();
    object.members().stream()
        .filter(it -> !it.equals(typed))
        .forEach(it -> given.add(it.key().text()));
    String comma = lacksComma(object, typed) ? "," : "";
    List<CompletionItem> items = new ArrayList<>();
    keys.known()
        .forEach(
            (name, slot) -> {
              if (!given.contains(name)) {
                String value = snippets ? slot.example() : slot.example().replace("$1", "");
                String rest = typed != null && typed.hasColon() ? "" : ": " + value + comma;
                CompletionItem item =
                    item(name, rest, typed == null ? null : typed.key(), items.size());
                item.setKind(CompletionItemKind.Property);
                item.setDetail(slot.detail().isEmpty() ? null : slot.detail());
                items.add(item);
              }
            });
    return items;
  }

  /** Whether another member follows, with no comma before it. */
  private boolean lacksComma(LenientJson object, LenientJson.@Nullable Member typed) {
    return object.members().stream()
        .filter(it -> !it.equals(typed) && it.key().start() >= offset)
        .findFirst()
        .filter(next -> launch.file().text().indexOf(',', offset, next.key().start()) < 0)
        .isPresent();
  }

  private List<CompletionItem> words(LaunchNames.Slot slot, @Nullable LenientJson typed) {
    List<CompletionItem> items = new ArrayList<>();
    for (String word : slot.words() == null ? List.<String>of() : slot.words().known()) {
      CompletionItem item = item(word, "", typed, items.size());
      item.setKind(CompletionItemKind.Value);
      items.add(item);
    }
    return items;
  }

  private CompletionItem item(String name, String rest, @Nullable LenientJson typed, int order) {
    int start = typed == null ? offset : typed.start();
    // A string that is not closed has taken the rest of its line.
    boolean isOpen =
        typed != null
            && typed.kind() == LenientJson.Kind.STRING
            && launch.inside(typed).end() == typed.end();
    int end = typed == null || isOpen ? offset : typed.end();
    String quoted = '"' + name + '"';
    CompletionItem item = new CompletionItem(name);
    item.setSortText("%04d".formatted(order));
    item.setFilterText(typed != null && typed.kind() == LenientJson.Kind.STRING ? quoted : name);
    String text = (snippets ? quoted.replace("$", "\\$") : quoted) + rest;
    item.setTextEdit(
        Either.forLeft(new TextEdit(Positions.range(launch.file(), start, end), text)));
    item.setInsertTextFormat(snippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText);
    return item;
  }
}
