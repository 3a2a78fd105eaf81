package cldb.platform.sources.strings;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A literal read as a template of one style: stretches of bare code, with fields between them. */
final class Template {
  /** Nothing but a match tells how a host uses a string, so each style is tried in this order. */
  enum Style {
    PLAIN("(?!)"),
    PERCENT("%%|%(\\(\\w+\\)|\\d+\\$)?[-+#0,]?[\\d*]*(\\.[\\d*]+)?(ll?|hh?|z)?[a-zA-Z]"),
    BRACES("\\{\\{|}}|\\{[\\w.\\[\\]]*(![rsa])?(:[^{};\\n]{0,20})?}"),
    DOLLAR("\\$\\{[^{}\\n]{1,200}}|\\$\\w+|\\{\\{ *[A-Za-z_][^{};\\n]{0,200}}}|@\\w+@");

    private final Pattern fields;

    Style(String fields) {
      this.fields = Pattern.compile(fields);
    }
  }

  /** Fields that stand side by side are one, since nothing tells where the first ends. */
  record Field(String spelling, int from, int to) {}

  private static final int MAX_PLACEHOLDERS = 100;

  final Style style;
  final boolean hasPlaceholders;
  final Literal literal;
  final BareCode code;

  /** One more than the fields. The first and the last may be empty. */
  final List<String> stretches = new ArrayList<>();

  /** With their indices in {@link #code}. */
  final List<Field> fields = new ArrayList<>();

  Template(Literal written, Style style, Set<String> placeholders) {
    this.style = style;
    this.hasPlaceholders = !placeholders.isEmpty();
    Literal read = style == Style.PLAIN ? written : withFields(written, style.fields);
    literal = hasPlaceholders ? withPlaceholders(read, placeholders) : read;
    code = new BareCode(literal.text());
    int start = 0;
    for (int from; (from = code.text.indexOf(Literal.FIELD, start)) >= 0; ) {
      stretches.add(code.text.substring(start, from));
      var spelling = new StringBuilder();
      for (start = from; start < code.length() && code.text.charAt(start) == Literal.FIELD; ) {
        spelling.append(literal.field(code.offset(start++)));
      }
      fields.add(new Field(spelling.toString(), from, start));
    }
    stretches.add(code.text.substring(start));
  }

  /** The ways to read a literal that differ and leave some code. */
  static List<Template> readingsOf(Literal written, Set<String> placeholders) {
    String text = written.text();
    var readings = new ArrayList<Template>();
    for (Set<String> words : List.of(Set.<String>of(), placeholders)) {
      for (Style style : Style.values()) {
        if ((style == Style.PLAIN || style.fields.matcher(text).find())
            && (style != Style.BRACES || text.contains("{{") || !hasLoneBrace(text))) {
          var reading = new Template(written, style, words);
          if (reading.codeLength() > 0
              && readings.stream().noneMatch(it -> it.code.text.equals(reading.code.text))) {
            readings.add(reading);
          }
        }
      }
      if (placeholders.stream().noneMatch(text::contains)) {
        break;
      }
    }
    return readings;
  }

  /** How many characters are not in fields. */
  int codeLength() {
    return stretches.stream().mapToInt(String::length).sum();
  }

  boolean holdsStatement() {
    return code.text.contains(";");
  }

  /** Where the file spells a character of {@link #code}. */
  int fileOffset(int index) {
    return literal.offset(code.offset(index));
  }

  /** In a text with such a brace, <code>{0}</code> is an initializer. */
  private static boolean hasLoneBrace(String text) {
    return Style.BRACES.fields.matcher(text).replaceAll("").contains("{");
  }

  private static Literal withPlaceholders(Literal literal, Set<String> placeholders) {
    String text = literal.text();
    String words =
        placeholders.stream()
            .filter(word -> !word.isBlank() && text.contains(word))
            .sorted()
            .limit(MAX_PLACEHOLDERS)
            .map(word -> word.matches("\\w+") ? "\\b" + word + "\\b" : Pattern.quote(word))
            .collect(Collectors.joining("|"));
    return words.isEmpty() ? literal : withFields(literal, Pattern.compile(words));
  }

  private static Literal withFields(Literal written, Pattern fields) {
    var read = new Literal(written.lead);
    int done = 0;
    for (Matcher field = fields.matcher(written.text()); field.find(); done = field.end()) {
      read.addAll(written, done, field.start());
      int offset = written.offset(field.start());
      switch (field.group()) {
        case "%%", "{{", "}}" -> read.add(field.group().charAt(0), offset);
        case "%n" -> read.add('\n', offset);
        default -> read.addField(field.group(), offset);
      }
    }
    read.addAll(written, done, written.length());
    return read;
  }
}
