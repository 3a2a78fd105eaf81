package cldb.frontend.source;

/** The most that the front end accepts. Each is far above what real programs bring. */
public final class Limits {
  /** One source file. */
  public static final int SOURCE_BYTES = 64 << 20;

  /** Headers open at once; stops a header that includes itself. */
  public static final int INCLUDE_DEPTH = 200;

  /** Includes in one program; stops headers that each include the next twice. */
  public static final int INCLUDES = 100_000;

  /** Tokens read from files and made by macros in one program. */
  public static final int TOKENS = 50_000_000;

  /** Tokens left after preprocessing; keeps the tree of any program within a 2 GB heap. */
  public static final int PROGRAM_TOKENS = 8_000_000;

  /** Tokens in one declaration or function, which is held in memory whole. */
  public static final int DECLARATION_TOKENS = 3_000_000;

  /** Depth of brackets, statements, macro calls and function calls inside one another. */
  public static final int NESTING = 4096;

  /** Operators in a chain such as {@code a + b + c}, which is a tree as deep as it is long. */
  public static final int OPERATORS = 4 * NESTING;

  /** Parameters of one macro. C asks for 127. */
  public static final int MACRO_PARAMETERS = 1024;

  /** Functions of one name, of which each is compared with every other. */
  public static final int OVERLOADS = 2048;

  /** Stars and dimensions in one type. C asks for 12. */
  public static final int DERIVATIONS = 256;

  /** The values that one {@code case a ... b} may cover. */
  public static final int CASE_RANGE = 4096;

  /** The largest alignment, in bytes. */
  public static final int ALIGNMENT = 1 << 16;

  /** One array or struct. */
  public static final long OBJECT_BYTES = 1L << 40;

  /** Errors reported before the compiler gives up, and warnings before it falls silent. */
  public static final int MESSAGES = 100;

  private Limits() {}

  static String message(String what, long limit) {
    return what + " is over the limit of " + limit;
  }
}
