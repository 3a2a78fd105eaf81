package cldb.frontend.preprocess;

/** How tightly C's infix operators bind, for {@code #if} and for expressions alike. */
public final class Precedence {
  public static final int ASSIGNMENT = 1;
  public static final int CONDITIONAL = 2;

  private Precedence() {}

  /** Higher binds tighter; 0 for text that is no infix operator. */
  public static int of(String operator) {
    return switch (operator) {
      case "=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|=" -> ASSIGNMENT;
      case "?" -> CONDITIONAL;
      case "||" -> 3;
      case "&&" -> 4;
      case "|" -> 5;
      case "^" -> 6;
      case "&" -> 7;
      case "==", "!=" -> 8;
      case "<", ">", "<=", ">=" -> 9;
      case "<<", ">>" -> 10;
      case "+", "-" -> 11;
      case "*", "/", "%" -> 12;
      default -> 0;
    };
  }
}
