package cldb.frontend;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** Damages text at the level of words and of characters, repeatably for a seed. */
final class Mutator {
  private static final Pattern PIECE = Pattern.compile("\\w+|[ \\t]+|(?s:.)");
  private static final List<String> AWKWARD =
      List.of(
          "\0",
          "\\\n",
          "\\",
          "\"",
          "'",
          "/*",
          "##",
          "#",
          "...",
          "@",
          "\r",
          "\n#",
          "0",
          "-1",
          "1L<<62",
          "0x",
          "1e",
          "void",
          "{}",
          "[]",
          "()",
          "typedef ",
          "\ud83d",
          "-s",
          "-D");

  private final Random random;
  private final List<List<String>> examples;

  Mutator(long seed, List<String> texts) {
    random = new Random(seed);
    examples = texts.stream().map(Mutator::pieces).toList();
  }

  String next() {
    List<String> text = new ArrayList<>(pick(examples));
    for (int edits = 1 + random.nextInt(1 + text.size() / 60 + 3);
        edits > 0 && !text.isEmpty();
        edits--) {
      int at = random.nextInt(text.size());
      List<String> donor = pick(examples);
      int from = random.nextInt(donor.size());
      switch (random.nextInt(8)) {
        case 0 -> text.subList(at, Math.min(text.size(), at + 1 + random.nextInt(6))).clear();
        case 1 -> text.add(at, pick(AWKWARD));
        case 2 ->
            text.addAll(
                at, donor.subList(from, Math.min(donor.size(), from + 1 + random.nextInt(20))));
        case 3 -> text.set(at, donor.get(from));
        default -> replaceByLike(text, at);
      }
    }
    return String.join("", text);
  }

  /** A word for a word mostly keeps the syntax, and so reaches the checker. */
  private void replaceByLike(List<String> text, int at) {
    for (int tries = 0; tries < 10; tries++) {
      String other = pick(text);
      if (!other.isBlank() && isWord(other) == isWord(text.get(at))) {
        text.set(at, other);
        return;
      }
    }
  }

  private static boolean isWord(String piece) {
    return Character.isJavaIdentifierPart(piece.charAt(0));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private static List<String> pieces(String text) {
    return PIECE.matcher(text).results().map(result -> result.group()).toList();
  }
}
