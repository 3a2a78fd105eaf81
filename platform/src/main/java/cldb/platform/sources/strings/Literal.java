package cldb.platform.sources.strings;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A text that a host's file spells, with its escapes undone. Each character knows its offset in the
 * file. A field, which the host fills in as it runs, is the one character {@link #FIELD}.
 */
final class Literal {
  static final char FIELD = 0xFFFF;

  private final StringBuilder text = new StringBuilder();
  private final Map<Integer, String> fields = new HashMap<>();
  private int[] offsets = new int[16];

  /** The host's code since the literal before, without blanks and comments. */
  final String lead;

  Literal(String lead) {
    this.lead = lead;
  }

  void add(char c, int offset) {
    append(c == FIELD ? '?' : c, offset);
  }

  void addField(String spelling, int offset) {
    fields.put(text.length(), spelling);
    append(FIELD, offset);
  }

  void addAll(Literal other, int from, int to) {
    for (int i = from; i < to; i++) {
      if (other.text.charAt(i) == FIELD) {
        fields.put(text.length(), other.field(i));
      }
      append(other.text.charAt(i), other.offsets[i]);
    }
  }

  Literal part(String itsLead, int from, int to) {
    var part = new Literal(itsLead);
    part.addAll(this, from, to);
    return part;
  }

  String text() {
    return text.toString();
  }

  int length() {
    return text.length();
  }

  int offset(int index) {
    return offsets[index];
  }

  /** How the file spells the field at an index. */
  String field(int index) {
    return fields.getOrDefault(index, "");
  }

  private void append(char c, int offset) {
    if (text.length() == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
    }
    offsets[text.length()] = offset;
    text.append(c);
  }
}
