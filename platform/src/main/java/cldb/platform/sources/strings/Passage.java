package cldb.platform.sources.strings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** A part of a built text that some literals of one file spell, one after another. */
public final class Passage {
  /** A stretch of the built text's bare code. */
  record Range(int from, int to) {}

  final List<Match> matches;

  /** What the host has put in fields, and between the literals. */
  final List<Range> fillings = new ArrayList<>();

  private final BareCode built;
  private final int from;

  /** For each character from {@link #from} on, its offset in the file, or -1. */
  private final int[] fileOffsets;

  private boolean hasTwin;

  Passage(BareCode built, List<Match> matches) {
    this.built = built;
    this.matches = List.copyOf(matches);
    from = matches.getFirst().start();
    fileOffsets = new int[matches.getLast().end() - from];
    Arrays.fill(fileOffsets, -1);
    Match before = null;
    for (Match match : matches) {
      if (before != null) {
        // What the host has put between two literals belongs to the statement's own.
        Template left = before.template();
        fill(
            before.end(),
            match.start(),
            ";{}".indexOf(left.code.text.charAt(left.code.length() - 1)) >= 0
                ? match.template().fileOffset(0)
                : left.fileOffset(left.code.length() - 1));
      }
      place(match);
      before = match;
    }
  }

  /** The passages of a file in a built text, the surest first. */
  public static List<Passage> find(String fileName, String fileText, BareCode built) {
    return new PassageSearch(new HostStrings(fileName, fileText), built).passages();
  }

  /** Where the file spells what begins at an offset of the built text, or else ends there. */
  public OptionalInt fileOffset(int builtOffset) {
    int index = built.indexAt(builtOffset);
    boolean isAfter = index == built.length() || built.offset(index) > builtOffset;
    index -= isAfter ? 1 : 0;
    if (index < from || index >= to() || fileOffsets[index - from] < 0) {
      return OptionalInt.empty();
    }
    if (!isAfter) {
      return OptionalInt.of(fileOffsets[index - from]);
    }
    return built.offset(index) + 1 == builtOffset
        ? OptionalInt.of(fileOffsets[index - from] + 1)
        : OptionalInt.empty();
  }

  /** Whether one of its literals has some text between these offsets of the file. */
  public boolean touches(int start, int end) {
    return matches.stream()
        .map(match -> match.template().literal)
        .anyMatch(it -> it.offset(0) <= end && it.offset(it.length() - 1) >= start);
  }

  /** Whether the file spells the same text elsewhere too, so that either may have been built. */
  public boolean hasTwin() {
    return hasTwin;
  }

  /** Whether the host has put text of its own into it. */
  public boolean hasFillings() {
    return !fillings.isEmpty();
  }

  void noteTwin() {
    hasTwin = true;
  }

  int from() {
    return from;
  }

  int to() {
    return from + fileOffsets.length;
  }

  int codeLength() {
    return matches.stream().mapToInt(match -> match.template().codeLength()).sum();
  }

  /** How often the next literal is not the file's next. */
  int jumps() {
    int jumps = 0;
    for (int i = 1; i < matches.size(); i++) {
      jumps += matches.get(i).literal() == matches.get(i - 1).literal() + 1 ? 0 : 1;
    }
    return jumps;
  }

  private void place(Match match) {
    Template template = match.template();
    int index = 0;
    for (int stretch = 0; stretch < match.starts().size(); stretch++) {
      int start = match.starts().get(stretch);
      if (stretch > 0) {
        index = template.fields.get(stretch - 1).to();
        fill(match.endOf(stretch - 1), start, template.fileOffset(index - 1));
      }
      for (int at = start; at < match.endOf(stretch); at++) {
        fileOffsets[at - from] = template.fileOffset(index++);
      }
    }
  }

  /** Whole statements that were filled in are not in the file there. The start of one is. */
  private void fill(int first, int limit, int fileOffset) {
    if (first < limit) {
      fillings.add(new Range(first, limit));
    }
    int at = limit;
    while (at > first && ";{}".indexOf(built.text.charAt(at - 1)) < 0) {
      fileOffsets[--at - from] = fileOffset;
    }
  }
}
