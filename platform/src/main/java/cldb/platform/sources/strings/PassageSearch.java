package cldb.platform.sources.strings;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds a file's passages in a built text. Kernels share many lines, so one line proves nothing: a
 * passage spells whole functions or declarations, or is one literal of several lines that closes
 * its brackets, or is the operation that a library's kernel is made from, or fills a field of
 * another passage exactly. Where passages overlap, the one that spells more counts.
 *
 * <p>From one literal a passage goes on with the file's next, perhaps after a filling. It may also
 * jump to one nearby, as a host's branches and loops do.
 */
final class PassageSearch {
  private static final int MAX_JUMP = 12;

  /** Shorter code, such as {@code int i;}, says nothing about where a text came from. */
  private static final int TELLING_LENGTH = 8;

  private static final Comparator<Passage> SUREST_FIRST =
      Comparator.comparingInt((Passage passage) -> -passage.codeLength())
          .thenComparingInt(Passage::jumps);

  private final HostStrings strings;
  private final BareCode built;
  private final TemplateMatcher matcher;
  private final List<Passage> accepted = new ArrayList<>();

  /** The characters that the accepted passages spell. */
  private final BitSet spelt = new BitSet();

  PassageSearch(HostStrings strings, BareCode built) {
    this.strings = strings;
    this.built = built;
    this.matcher = new TemplateMatcher(built);
  }

  /** None if the search gives up, since a better passage may have been missed. */
  List<Passage> passages() {
    var candidates = new ArrayList<Passage>();
    for (int literal = 0; literal < strings.count(); literal++) {
      for (Template template : strings.readingsOf(literal)) {
        findFrom(literal, template, candidates);
      }
    }
    accept(candidates);
    for (int i = 0; i < accepted.size(); i++) {
      accepted.get(i).fillings.forEach(this::findFilling);
    }
    return matcher.isSpent() ? List.of() : accepted;
  }

  private void findFrom(int literal, Template template, List<Passage> candidates) {
    boolean startsWithField = template.stretches.getFirst().isEmpty();
    String anchor = template.stretches.get(startsWithField ? 1 : 0);
    boolean isOperation = strings.isOperation(literal) && template.code.text.contains("=");
    boolean standsAlone =
        isOperation
            || (template.holdsStatement()
                && template.codeLength() >= TELLING_LENGTH
                && template.code.original.stripTrailing().contains("\n"));
    int tried = -1;
    for (int at = matcher.indexOf(anchor, 0); at >= 0; at = matcher.indexOf(anchor, at + 1)) {
      int start = startsWithField ? matcher.boundaryBefore(at) : at;
      boolean isOutermost = matcher.depth(start) == 0;
      if (start > tried
          && built.isBoundary(start)
          && (isOutermost || isOperation || (standsAlone && template.fields.isEmpty()))) {
        tried = start;
        Match first = matcher.match(literal, template, start).orElse(null);
        if (first != null && (!startsWithField || first.starts().get(1) == at)) {
          (isOutermost ? follow(first, built.length()) : Optional.<Passage>empty())
              .filter(this::isTelling)
              .or(
                  () ->
                      standsAlone && isClosed(first) && (!isOperation || endsStatement(first))
                          ? Optional.of(passage(List.of(first)))
                          : Optional.empty())
              .ifPresent(candidates::add);
        }
      }
    }
  }

  /** The head of a function may be another's too. A text that lacks a bracket cannot tell. */
  private boolean isClosed(Match match) {
    return matcher.depth(match.end()) == matcher.depth(match.start())
        || matcher.depth(built.length()) > 0;
  }

  private boolean endsStatement(Match match) {
    return built.isBoundary(match.end())
        || built.text.startsWith(";", match.end())
        || match.template().stretches.getLast().isEmpty();
  }

  private boolean isTelling(Passage passage) {
    return passage.codeLength() >= TELLING_LENGTH
        && passage.matches.stream()
            .map(Match::template)
            .anyMatch(it -> it.holdsStatement() || it.code.text.startsWith("#define"));
  }

  private void findFilling(Passage.Range filling) {
    if (built.text.indexOf(';', filling.from(), filling.to()) < 0) {
      return;
    }
    var candidates = new ArrayList<Passage>();
    for (int literal = 0; literal < strings.count(); literal++) {
      matchAt(literal, filling.from())
          .filter(first -> first.end() <= filling.to())
          .flatMap(first -> follow(first, filling.to()))
          .filter(passage -> passage.to() == filling.to() && isTelling(passage))
          .ifPresent(candidates::add);
    }
    accept(candidates);
  }

  /** The longest passage from a match that closes its brackets and ends by {@code limit}. */
  private Optional<Passage> follow(Match first, int limit) {
    var matches = new ArrayList<Match>();
    int whole = 0;
    for (Match match = first; match != null && match.end() <= limit; ) {
      matches.add(match);
      boolean isWhole =
          matcher.depth(match.end()) == matcher.depth(first.start())
              && built.isBoundary(match.end());
      whole = isWhole ? matches.size() : whole;
      boolean isBetweenFunctions = isWhole && matcher.depth(match.end()) == 0;
      match =
          (isBetweenFunctions ? matchAt(match.literal() + 1, match.end()) : next(match))
              .orElse(null);
    }
    return whole == 0 ? Optional.empty() : Optional.of(passage(matches.subList(0, whole)));
  }

  private Optional<Match> next(Match before) {
    return nearby(before).or(() -> afterFilling(before));
  }

  /** Of the literals that fit, the one that most others follow, and of those the nearest. */
  private Optional<Match> nearby(Match before) {
    Match best = null;
    int bestLength = 0;
    for (int step = 1; step <= 2 * MAX_JUMP; step++) {
      int literal = before.literal() + (step <= MAX_JUMP ? step : MAX_JUMP + 1 - step);
      Match match =
          matchAt(literal, before.end()).filter(it -> !startsWithStatements(it)).orElse(null);
      int length = match == null ? 0 : lengthInOrder(match);
      if (length > bestLength) {
        best = match;
        bestLength = length;
      }
    }
    return Optional.ofNullable(best);
  }

  private int lengthInOrder(Match first) {
    int length = 0;
    Match match = first;
    for (int count = 0; match != null && count < MAX_JUMP; count++) {
      length += match.template().codeLength();
      match = matchAt(match.literal() + 1, match.end()).orElse(null);
    }
    return length;
  }

  private boolean startsWithStatements(Match match) {
    return match.template().stretches.getFirst().isEmpty()
        && built.text.indexOf(';', match.start(), match.starts().get(1)) >= 0;
  }

  /** The expression that makes a filling may have strings of its own, but none with statements. */
  private Optional<Match> afterFilling(Match before) {
    for (int literal = before.literal() + 1; literal <= before.literal() + MAX_JUMP; literal++) {
      List<Template> readings = strings.readingsOf(literal);
      for (Template template : readings) {
        String head = template.stretches.getFirst();
        int at = head.isEmpty() ? before.end() : matcher.afterFilling(before.end(), head, -1);
        while (at >= 0) {
          Optional<Match> match = matcher.match(literal, template, at);
          if (match.isPresent()) {
            return match;
          }
          at = head.isEmpty() ? -1 : matcher.afterFilling(before.end(), head, at);
        }
      }
      if (readings.stream().anyMatch(Template::holdsStatement)) {
        break;
      }
    }
    return Optional.empty();
  }

  private Optional<Match> matchAt(int literal, int start) {
    for (Template template :
        matcher.isSpent() ? List.<Template>of() : strings.readingsOf(literal)) {
      Optional<Match> match = matcher.match(literal, template, start);
      if (match.isPresent()) {
        return match;
      }
    }
    return Optional.empty();
  }

  private Passage passage(List<Match> matches) {
    matcher.charge(matches.getLast().end() - matches.getFirst().start());
    return new Passage(built, matches);
  }

  private void accept(List<Passage> candidates) {
    candidates.sort(SUREST_FIRST);
    for (Passage candidate : candidates) {
      matcher.charge(accepted.size() + candidate.to() / Long.SIZE);
      if (matcher.isSpent()) {
        return;
      }
      BitSet own = speltBy(candidate);
      if (!own.intersects(spelt)) {
        spelt.or(own);
        accepted.add(candidate);
        continue;
      }
      List<Passage> twins = accepted.stream().filter(it -> hasSameText(it, candidate)).toList();
      int literal = candidate.matches.getFirst().literal();
      if (!twins.isEmpty()
          && twins.stream().noneMatch(it -> it.matches.getFirst().literal() == literal)) {
        twins.forEach(Passage::noteTwin);
        candidate.noteTwin();
        accepted.add(candidate);
      }
    }
  }

  private static boolean hasSameText(Passage one, Passage other) {
    return one.from() == other.from()
        && one.to() == other.to()
        && SUREST_FIRST.compare(one, other) == 0;
  }

  private static BitSet speltBy(Passage passage) {
    var spelt = new BitSet();
    spelt.set(passage.from(), passage.to());
    passage.fillings.forEach(filling -> spelt.clear(filling.from(), filling.to()));
    return spelt;
  }
}
