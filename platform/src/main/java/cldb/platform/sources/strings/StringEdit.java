package cldb.platform.sources.strings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Makes in a built text the edit that a user has made in a file's literals. Fields keep what the
 * host has put in them.
 */
public final class StringEdit {
  /** The edit needs something that only the host can work out. */
  public static final class Refusal extends Exception {
    Refusal(String reason) {
      super(reason);
    }
  }

  /** Puts a text between two offsets of the built text. */
  private record Replacement(int from, int to, String text) {}

  private final String fileName;
  private final HostStrings before;
  private final HostStrings now;
  private final BareCode built;
  private final List<Replacement> replacements = new ArrayList<>();

  /** For each literal before the edit, its number after it, or -1 if that is not known. */
  private final int[] successors;

  private StringEdit(String fileName, String textBefore, String textNow, String builtText) {
    this.fileName = fileName;
    before = new HostStrings(fileName, textBefore);
    now = new HostStrings(fileName, textNow);
    built = new BareCode(builtText);
    successors = Successors.of(texts(before), texts(now));
  }

  /** The built text with the edit, which may not have touched it. */
  public static String apply(String fileName, String before, String now, String built)
      throws Refusal {
    return new StringEdit(fileName, before, now, built).apply();
  }

  private String apply() throws Refusal {
    for (Passage passage : new PassageSearch(before, built).passages()) {
      int known = replacements.size();
      edit(passage.matches);
      if (passage.hasTwin() && replacements.size() > known) {
        throw new Refusal(fileName + " held the edited text twice, and either may have been built");
      }
    }
    replacements.sort(Comparator.comparingInt(Replacement::from).thenComparingInt(Replacement::to));
    var text = new StringBuilder();
    int done = 0;
    for (Replacement replacement : replacements) {
      if (replacement.from < done) {
        throw new Refusal("it changes both a template and a string that fills it; make one first");
      }
      text.append(built.original, done, replacement.from).append(replacement.text);
      done = replacement.to;
    }
    return text.append(built.original, done, built.original.length()).toString();
  }

  /** Lines may come and go in a list of strings, where the host treats each like the others. */
  private void edit(List<Match> matches) throws Refusal {
    int kept = -1;
    for (int i = 0; i < matches.size(); i++) {
      if (successors[matches.get(i).literal()] >= 0) {
        if (kept >= 0) {
          replaceBetween(matches.subList(kept, i + 1));
        }
        replace(matches.get(i));
        kept = i;
      } else if (i == 0 || i == matches.size() - 1) {
        throw stringsComeAndGo();
      }
    }
  }

  /** Replaces what lies between the first and the last of some matches, if strings came or went. */
  private void replaceBetween(List<Match> matches) throws Refusal {
    Match left = matches.getFirst();
    Match right = matches.getLast();
    int from = successors[left.literal()];
    int to = successors[right.literal()];
    if (matches.size() == 2 && to - from == right.literal() - left.literal()) {
      return;
    }
    String lead = before.literals.get(right.literal()).lead;
    boolean isList =
        to > from
            && right.literal() - left.literal() == matches.size() - 1
            && IntStream.range(1, matches.size())
                .allMatch(i -> matches.get(i).start() == matches.get(i - 1).end())
            && matches.stream().allMatch(match -> match.template().fields.isEmpty())
            && IntStream.rangeClosed(from + 1, to)
                .allMatch(i -> now.literals.get(i).lead.equals(lead));
    if (!isList) {
      throw stringsComeAndGo();
    }
    var text = new StringBuilder("\n");
    for (int i = from + 1; i < to; i++) {
      String line = now.literals.get(i).text();
      if (line.indexOf(Literal.FIELD) >= 0) {
        throw stringsComeAndGo();
      }
      text.append(line.stripTrailing()).append('\n');
    }
    replacements.add(
        new Replacement(
            built.offset(left.end() - 1) + 1, built.offset(right.start()), text.toString()));
  }

  private Refusal stringsComeAndGo() {
    return new Refusal(
        "it adds or removes strings in " + fileName + ", which only the host can join");
  }

  private void replace(Match match) throws Refusal {
    Template old = match.template();
    var edited =
        new Template(
            now.literals.get(successors[match.literal()]),
            old.style,
            old.hasPlaceholders ? before.placeholders : Set.of());
    if (edited.code.original.equals(old.code.original)
        && spellings(edited).equals(spellings(old))) {
      return;
    }
    var text = new StringBuilder();
    int done = edited.code.length() == 0 ? 0 : edited.code.offset(0);
    boolean hasOpenEnd = old.stretches.getLast().isEmpty();
    if (hasOpenEnd != (edited.stretches.getLast().isEmpty() && !edited.fields.isEmpty())) {
      throw unknownField((hasOpenEnd ? old : edited).fields.getLast());
    }
    for (int i = 0; i < edited.fields.size(); i++) {
      Template.Field field = edited.fields.get(i);
      text.append(edited.code.original, done, edited.code.offset(field.from()));
      boolean isOpenEnd = hasOpenEnd && i == edited.fields.size() - 1;
      if (isOpenEnd && !field.spelling().equals(old.fields.getLast().spelling())) {
        throw unknownField(field);
      }
      text.append(isOpenEnd ? "" : onOwnLines(valueOf(match, edited, i)));
      done = edited.code.offset(field.to() - 1) + 1;
    }
    if (edited.code.length() > 0) {
      text.append(edited.code.original, done, edited.code.offset(edited.code.length() - 1) + 1);
    }
    replacements.add(
        new Replacement(
            built.offset(match.start()),
            built.offset(match.end() - 1) + 1,
            hasOpenEnd || !built.isBoundary(match.end())
                ? text.toString()
                : onOwnLines(text.toString())));
  }

  /** Fields go by their order while that is the same, and else by their names. */
  private String valueOf(Match match, Template edited, int field) throws Refusal {
    Template old = match.template();
    if (spellings(edited).equals(spellings(old))) {
      return filling(match, field);
    }
    String spelling = edited.fields.get(field).spelling();
    int known = old.fields.size() - (old.stretches.getLast().isEmpty() ? 1 : 0);
    List<String> values =
        IntStream.range(0, known)
            .filter(i -> old.fields.get(i).spelling().equals(spelling))
            .mapToObj(i -> filling(match, i))
            .distinct()
            .toList();
    if (values.size() != 1 || spelling.matches("(?s)%[^($]*|.*\\{(:[^{}]*|!.*)?}.*")) {
      throw unknownField(edited.fields.get(field));
    }
    return values.getFirst();
  }

  private Refusal unknownField(Template.Field field) {
    return new Refusal(
        "only the host knows what to put for " + field.spelling() + " in " + fileName);
  }

  private String filling(Match match, int field) {
    return built.originalOf(match.endOf(field), match.starts().get(field + 1));
  }

  /** A directive at either end must not share a line with the text around it. */
  private static String onOwnLines(String code) {
    boolean endsInDirective = code.substring(code.lastIndexOf('\n') + 1).strip().startsWith("#");
    return (code.startsWith("#") ? "\n" : "") + code + (endsInDirective ? "\n" : "");
  }

  private static List<String> spellings(Template template) {
    return template.fields.stream().map(Template.Field::spelling).toList();
  }

  private static List<String> texts(HostStrings strings) {
    return strings.literals.stream().map(Literal::text).toList();
  }
}
