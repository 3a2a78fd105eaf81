package cldb.frontend.preprocess;

import cldb.frontend.source.Limits;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import java.util.List;

/** Evaluates the expanded line of an {@code #if} in 64-bit integers, by precedence climbing. */
final class Condition {
  private record Value(long bits, boolean unsigned) {
    static Value of(boolean truth) {
      return new Value(truth ? 1 : 0, false);
    }

    boolean isTrue() {
      return bits != 0;
    }
  }

  private final List<Token> tokens;
  private final Span span;
  private int at;
  private int depth;

  Condition(List<Token> tokens, Span span) {
    this.tokens = tokens;
    this.span = span;
  }

  boolean holds() {
    Value value = infix(Precedence.CONDITIONAL, true);
    if (at < tokens.size()) {
      throw expected("an operator");
    }
    return value.isTrue();
  }

  /** An operand that is not {@code live} is parsed, but may divide by zero. */
  private Value infix(int weakest, boolean live) {
    descend();
    Value left = operand(live);
    while (Precedence.of(peek().text) >= weakest) {
      String operator = tokens.get(at++).text;
      int tighter = Precedence.of(operator) + 1;
      boolean truth = left.isTrue();
      left =
          switch (operator) {
            case "?" -> choose(truth, live);
            case "&&" -> Value.of(infix(tighter, live && truth).isTrue() && truth);
            case "||" -> Value.of(infix(tighter, live && !truth).isTrue() || truth);
            default -> apply(operator, left, infix(tighter, live), live);
          };
    }
    depth--;
    return left;
  }

  private Value choose(boolean truth, boolean live) {
    Value first = infix(Precedence.CONDITIONAL, live && truth);
    expect(':');
    Value second = infix(Precedence.CONDITIONAL, live && !truth);
    return new Value(truth ? first.bits : second.bits, first.unsigned || second.unsigned);
  }

  private Value apply(String operator, Value left, Value right, boolean live) {
    long a = left.bits;
    long b = right.bits;
    boolean unsigned = left.unsigned || right.unsigned;
    int order = unsigned ? Long.compareUnsigned(a, b) : Long.compare(a, b);
    if (b == 0 && (operator.equals("/") || operator.equals("%"))) {
      if (live) {
        throw new Rejection(Macro.KIND, "division by zero in a condition", span);
      }
      return left;
    }
    return switch (operator) {
      case "*" -> new Value(a * b, unsigned);
      case "/" -> new Value(unsigned ? Long.divideUnsigned(a, b) : a / b, unsigned);
      case "%" -> new Value(unsigned ? Long.remainderUnsigned(a, b) : a % b, unsigned);
      case "+" -> new Value(a + b, unsigned);
      case "-" -> new Value(a - b, unsigned);
      case "<<" -> new Value(a << b, left.unsigned);
      case ">>" -> new Value(left.unsigned ? a >>> b : a >> b, left.unsigned);
      case "&" -> new Value(a & b, unsigned);
      case "^" -> new Value(a ^ b, unsigned);
      case "|" -> new Value(a | b, unsigned);
      case "<" -> Value.of(order < 0);
      case ">" -> Value.of(order > 0);
      case "<=" -> Value.of(order <= 0);
      case ">=" -> Value.of(order >= 0);
      case "==" -> Value.of(order == 0);
      default -> Value.of(order != 0);
    };
  }

  private Value operand(boolean live) {
    Token token = peek();
    if (token.is('(')) {
      at++;
      Value inner = infix(Precedence.CONDITIONAL, live);
      expect(')');
      return inner;
    }
    if (token.is('!') || token.is('~') || token.is('-') || token.is('+')) {
      at++;
      Value inner = infix(Integer.MAX_VALUE, live);
      long bits = token.is('~') ? ~inner.bits : token.is('-') ? -inner.bits : inner.bits;
      return token.is('!') ? Value.of(!inner.isTrue()) : new Value(bits, inner.unsigned);
    }
    Value value =
        switch (token.kind) {
          case IDENTIFIER -> Value.of(token.is("true"));
          case CHARACTER -> new Value(TextLiterals.character(token.text, span), false);
          case NUMBER -> {
            if (NumberLiterals.isFloating(token.text)) {
              throw expected("an integer");
            }
            long bits = NumberLiterals.integer(token.text, span).value();
            yield new Value(bits, bits < 0 || token.text.contains("u") || token.text.contains("U"));
          }
          default -> throw expected("a value");
        };
    at++;
    return value;
  }

  private void descend() {
    if (++depth > Limits.NESTING) {
      throw Rejection.overLimit("the nesting of this condition", Limits.NESTING, span);
    }
  }

  private Token peek() {
    return at < tokens.size() ? tokens.get(at) : Token.END;
  }

  private void expect(char punctuator) {
    if (!peek().is(punctuator)) {
      throw expected("'" + punctuator + "'");
    }
    at++;
  }

  private Rejection expected(String what) {
    String where = at < tokens.size() ? " before '" + peek().text + "' in" : " at the end of";
    return new Rejection(Macro.KIND, "expected " + what + where + " the condition", span);
  }
}
