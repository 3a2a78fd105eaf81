package cldb.lsp.text;

import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value in JSON that is being typed. Any text gives one: what is missing is taken as read, and
 * what is stray is passed over.
 *
 * @param text what a string says, or a bare word or number as it stands
 * @param end for an object or array that is never closed, beyond the text
 */
public record LenientJson(
    Kind kind, int start, int end, String text, List<Member> members, List<LenientJson> elements) {
  /** Deeper brackets are stray, since a launch file may not have them. */
  private static final int MAX_NESTING = 64;

  private static final Pattern TOKEN =
      Pattern.compile(
          "//.*|/\\*(?s:.*?)(?:\\*/|\\z)|\"(?:[^\"\\\\\\r\\n]++|\\\\.)*+\"?|[\\w.+$-]++|\\S");

  /** What a value is. */
  public enum Kind {
    OBJECT,
    ARRAY,
    STRING,
    BARE
  }

  /** A name, and its value once that is typed. */
  public record Member(LenientJson key, boolean hasColon, @Nullable LenientJson value) {}

  /** The first value in a text. */
  public static LenientJson parse(String text) {
    Reader reader = new Reader(text);
    LenientJson root = null;
    while (root == null && reader.next()) {
      root = reader.value(0);
    }
    return root == null ? new LenientJson(Kind.BARE, 0, 0, "", List.of(), List.of()) : root;
  }

  public Optional<LenientJson> get(String key) {
    return members.stream()
        .filter(member -> member.key.text.equals(key))
        .findFirst()
        .map(Member::value);
  }

  /** The member with this key, if it is a string. */
  public Optional<LenientJson> string(String key) {
    return get(key).filter(value -> value.kind == Kind.STRING);
  }

  /** An array's elements, or anything else as the only one. */
  public List<LenientJson> each() {
    return kind == Kind.ARRAY ? elements : List.of(this);
  }

  /** Whether what is typed at an offset becomes part of this value. */
  public boolean holds(int offset) {
    return kind == Kind.OBJECT || kind == Kind.ARRAY
        ? start < offset && offset < end
        : start <= offset && offset <= end;
  }

  private static final class Reader {
    private final Matcher tokens;
    private final int length;
    private String token = "";

    Reader(String text) {
      tokens = TOKEN.matcher(text);
      length = text.length();
    }

    boolean next() {
      do {
        token = tokens.find() ? tokens.group() : "";
      } while (token.startsWith("//") || token.startsWith("/*"));
      return !token.isEmpty();
    }

    /** The value that starts with the token in hand; null if none does. */
    @Nullable LenientJson value(int depth) {
      char first = token.charAt(0);
      if ((first == '{' || first == '[') && depth < MAX_NESTING) {
        return container(first == '{', depth);
      }
      if ("{}[],:".indexOf(first) >= 0) {
        return null;
      }
      Kind kind = first == '"' ? Kind.STRING : Kind.BARE;
      String text = first == '"' ? unquote(token) : token;
      return new LenientJson(kind, tokens.start(), tokens.end(), text, List.of(), List.of());
    }

    private LenientJson container(boolean isObject, int depth) {
      int start = tokens.start();
      List<Member> members = new ArrayList<>();
      List<LenientJson> elements = new ArrayList<>();
      boolean afterColon = false;
      while (next() && !token.equals("}") && !token.equals("]")) {
        boolean isColon = token.equals(":") && !members.isEmpty();
        LenientJson value = value(depth + 1);
        if (isColon) {
          Member last = members.removeLast();
          if (last.value != null) {
            // The last name had no value yet, and so took the next name for one.
            members.add(new Member(last.key, true, null));
          }
          members.add(new Member(last.value == null ? last.key : last.value, true, null));
        } else if (value != null && !isObject) {
          elements.add(value);
        } else if (value != null) {
          members.add(
              afterColon
                  ? new Member(members.removeLast().key, true, value)
                  : new Member(value, false, null));
        }
        afterColon = isColon;
      }
      int end = token.isEmpty() ? length + 1 : tokens.end();
      return new LenientJson(
          isObject ? Kind.OBJECT : Kind.ARRAY, start, end, "", members, elements);
    }

    private static String unquote(String literal) {
      boolean isClosed = literal.length() > 1 && literal.endsWith("\"");
      String inner = literal.substring(1, literal.length() - (isClosed ? 1 : 0));
      try {
        return inner.contains("\\") ? JsonParser.parseString(literal).getAsString() : inner;
      } catch (JsonParseException _) {
        return inner;
      }
    }
  }
}
