package cldb.frontend.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The grammar's token type for each keyword and punctuator, under all their spellings. */
final class Keywords {
  /** Words that mean nothing to this compiler. */
  static final int IGNORED = -2;

  private static final List<String> ALSO_PREFIXED =
      List.of(
          "global",
          "local",
          "constant",
          "private",
          "generic",
          "kernel",
          "read_only",
          "write_only",
          "read_write");

  private static final List<String> ALSO_GNU =
      List.of("const", "volatile", "restrict", "inline", "signed", "typeof", "asm");

  private static final List<String> TYPE_WORDS =
      List.of(
          "void", "bool", "char", "short", "int", "long", "half", "float", "double", "unsigned");

  private static final String[] TEXTS = new String[OpenClParser.VOCABULARY.getMaxTokenType() + 1];
  private static final Map<String, Integer> TYPES = new HashMap<>();

  static {
    for (int type = 1; type < TEXTS.length; type++) {
      String quoted = OpenClParser.VOCABULARY.getLiteralName(type);
      if (quoted != null) {
        TEXTS[type] = quoted.substring(1, quoted.length() - 1);
        TYPES.put(TEXTS[type], type);
      }
    }
    for (String word : ALSO_PREFIXED) {
      alias("__".concat(word), word);
    }
    for (String word : ALSO_GNU) {
      alias("__".concat(word), word);
      alias("__".concat(word).concat("__"), word);
    }
    alias("__attribute", "__attribute__");
    alias("__alignof", "_Alignof");
    alias("__alignof__", "_Alignof");
    alias("_Bool", "bool");
    TYPES.put("__extension__", IGNORED);
    TYPES.put("_Noreturn", IGNORED);
  }

  private Keywords() {}

  /** The token type of a spelling in a language version; 0 if it is not in the grammar. */
  static int typeOf(String text, int version) {
    boolean tooNew = version < 200 && (text.equals("generic") || text.equals("pipe"));
    return tooNew ? 0 : TYPES.getOrDefault(text, 0);
  }

  /** Whether a keyword can stand before the type in a declaration. */
  static boolean isModifier(String keyword) {
    return ALSO_PREFIXED.contains(keyword)
        || ALSO_GNU.contains(keyword)
        || List.of("typedef", "static", "extern").contains(keyword);
  }

  static boolean isType(String keyword) {
    return TYPE_WORDS.contains(keyword);
  }

  /** Whether a keyword is one that C does not have, and so one that people take for a name. */
  static boolean isNameInC(String keyword) {
    return ALSO_PREFIXED.contains(keyword) || keyword.equals("half") || keyword.equals("pipe");
  }

  static String textOf(int type) {
    return TEXTS[type];
  }

  private static void alias(String spelling, String keyword) {
    TYPES.put(spelling, Objects.requireNonNull(TYPES.get(keyword)));
  }
}
