package cldb.lsp.kernel;

import cldb.frontend.index.Meaning;
import cldb.frontend.index.Mention;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.lsp.project.Project;
import cldb.lsp.project.SourceUnit;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every place at which one thing is named, in the units that are looked at. */
final class Occurrences {
  private record Place(Path file, int offset) {}

  /** A place, and whether the thing is declared there. */
  record Occurrence(Span span, boolean declares) {}

  private final Names.Identity identity;
  private final SortedMap<Place, Occurrence> found =
      new TreeMap<>(Comparator.comparing(Place::file).thenComparingInt(Place::offset));

  /** Where the checker has seen the same word mean something else. */
  private final Set<Place> ofOthers = new HashSet<>();

  private final Map<Place, Span> guessed = new HashMap<>();
  private final Set<Path> searched = new HashSet<>();
  private @Nullable Span pasted;

  private Occurrences(NameAtCursor target) {
    Names names = target.names();
    identity = names.identityOf(target.meaning(), names.declarationsOf(target.meaning()));
  }

  static Occurrences inOwnUnit(NameAtCursor target) {
    Occurrences occurrences = new Occurrences(target);
    occurrences.search(target.names().unit());
    return occurrences;
  }

  /** Also looks in each source that shares the file of the declaration. */
  static Occurrences inProject(NameAtCursor target, Project project) {
    Occurrences occurrences = inOwnUnit(target);
    occurrences
        .unitsThatRead(homesOf(target), project, Set.of(target.meaning().name()))
        .forEach(occurrences::search);
    return occurrences;
  }

  /**
   * Also looks in each source that shares a header which the new name would go into, since the word
   * may mean something else there. {@code check} sees each unit, and may end the search.
   */
  static Occurrences toRename(
      NameAtCursor target,
      String name,
      Project project,
      BiConsumer<Occurrences, SourceUnit> check) {
    Occurrences occurrences = inOwnUnit(target);
    check.accept(occurrences, target.names().unit());
    Set<Path> shared = homesOf(target);
    Set<Path> done = new HashSet<>();
    // A local name's own function is the same for every source that includes it.
    target.names().declarationsOf(target.meaning()).stream()
        .filter(Mention::isInFunction)
        .flatMap(mention -> mention.span().file().path().stream())
        .forEach(done::add);
    do {
      done.addAll(shared);
      occurrences
          .unitsThatRead(shared, project, Set.of(target.meaning().name(), name))
          .forEach(
              unit -> {
                occurrences.search(unit);
                check.accept(occurrences, unit);
              });
      shared =
          occurrences.found.keySet().stream()
              .map(Place::file)
              .filter(file -> !done.contains(file))
              .collect(Collectors.toSet());
    } while (!shared.isEmpty());
    return occurrences;
  }

  private static Set<Path> homesOf(NameAtCursor target) {
    return target.names().declarationsOf(target.meaning()).stream()
        .filter(mention -> !mention.isInFunction())
        .flatMap(mention -> mention.place().file().path().stream())
        .collect(Collectors.toSet());
  }

  /** Each is made when it is asked for, unless its file has been searched by then. */
  private Stream<SourceUnit> unitsThatRead(Set<Path> shared, Project project, Set<String> names) {
    return (shared.isEmpty() ? Set.<Path>of() : project.filesThatMayUse(identity.name(), shared))
        .stream()
            .filter(file -> !searched.contains(file))
            .flatMap(file -> project.skim(file, names).stream())
            .filter(unit -> shared.stream().anyMatch(unit::reads));
  }

  List<Occurrence> all() {
    SortedMap<Place, Occurrence> all = new TreeMap<>(found);
    guessed.forEach(
        (place, word) -> {
          if (!ofOthers.contains(place)) {
            all.putIfAbsent(place, new Occurrence(word, false));
          }
        });
    return List.copyOf(all.values());
  }

  /** A use of a macro that pastes the name together, or that the build options bring. */
  Optional<Span> unwritten() {
    return Optional.ofNullable(pasted);
  }

  /** A word in a macro or a header that names this thing in one use and another in the next. */
  Optional<Span> shared() {
    return found.entrySet().stream()
        .filter(entry -> ofOthers.contains(entry.getKey()))
        .map(entry -> entry.getValue().span)
        .findFirst();
  }

  private void search(SourceUnit unit) {
    Names names = new Names(unit);
    List<Mention> mentions = unit.mentionsOf(identity.name());
    List<Mention> declarations = mentions.stream().filter(Mention::declares).toList();
    Map<Meaning, Boolean> known = new HashMap<>();
    Predicate<Meaning> isWanted =
        meaning ->
            known.computeIfAbsent(
                meaning, _ -> names.identityOf(meaning, declarations).equals(identity));
    Set<Place> seen = new HashSet<>();
    for (Mention mention : mentions) {
      Span spelling = mention.spelling();
      if (spelling == null) {
        pasted = pasted == null && isWanted.test(mention.meaning()) ? mention.span() : pasted;
        continue;
      }
      seen.add(placeOf(spelling));
      if (isWanted.test(mention.meaning())) {
        found.putIfAbsent(placeOf(spelling), new Occurrence(spelling, mention.declares()));
      } else {
        ofOthers.add(placeOf(spelling));
      }
    }
    for (SourceFile file : unit.analysis().files()) {
      file.path().ifPresent(searched::add);
      if (file.path().isPresent() && file.text().contains(identity.name())) {
        for (Span word : unit.code(file).occurrences(identity.name())) {
          if (!seen.contains(placeOf(word))
              && names.guess(word, declarations).filter(isWanted).isPresent()) {
            guessed.put(placeOf(word), word);
          }
        }
      }
    }
  }

  private static Place placeOf(Span span) {
    return new Place(span.file().path().orElseThrow(), span.start());
  }
}
