package cldb.frontend.check;

import cldb.frontend.preprocess.Precedence;
import cldb.frontend.rules.Errors;
import cldb.frontend.rules.Types;
import cldb.frontend.rules.Vectors;
import cldb.frontend.source.Limits;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.ArgumentContext;
import cldb.frontend.syntax.OpenClParser.ExpressionContext;
import cldb.frontend.syntax.OpenClParser.ExpressionsContext;
import cldb.frontend.syntax.OpenClParser.OperandContext;
import cldb.frontend.syntax.OpenClParser.OperationContext;
import cldb.frontend.syntax.OpenClParser.SuffixContext;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Walks the syntax of expressions. A result that is an {@link Expr.Load} stands for an lvalue, and
 * an array has not decayed yet.
 */
final class ExpressionChecker {
  /** How many operands lie around the one in hand, and how many operators their chains have. */
  private record Depth(int levels, int operators) {}

  private final SourceChecker source;
  private Depth depth = new Depth(0, 0);

  ExpressionChecker(SourceChecker source) {
    this.source = source;
  }

  Expr check(ExpressionsContext syntax) {
    return syntax.rest.isEmpty() ? check(syntax.first) : commas(syntax);
  }

  Expr check(ExpressionContext syntax) {
    if (syntax.rest.isEmpty()) {
      return check(syntax.first);
    }
    Depth outer = descend(0, syntax.rest.size(), syntax);
    try {
      return new Chain(syntax).climb(syntax.first, Precedence.ASSIGNMENT);
    } finally {
      depth = outer;
    }
  }

  Expr check(ArgumentContext syntax) {
    if (syntax.value == null) {
      throw Errors.syntax("expected an expression, not a type", Lexeme.span(syntax));
    }
    return check(syntax.value);
  }

  Expr check(OperandContext syntax) {
    boolean leaf = syntax.start == syntax.stop;
    if (leaf && syntax.strings == null) {
      return source.primaries.token(syntax.start);
    }
    Depth outer = descend(1, syntax.suffixes.size(), syntax);
    try {
      return compound(syntax);
    } finally {
      depth = outer;
    }
  }

  /** The type of a type or of an expression, which is not evaluated. */
  Qualified typeOf(ArgumentContext syntax) {
    if (syntax.type != null) {
      return source.declarators.typeName(syntax.type);
    }
    return typeOf(() -> check(syntax.value));
  }

  Qualified typeOf(Supplier<Expr> check) {
    Expr value = unevaluated(check);
    return value instanceof Expr.Load load
        ? Qualified.of(load.place())
        : Qualified.of(value.type());
  }

  Expr unevaluated(Supplier<Expr> check) {
    CheckedBody outer = source.frame;
    source.frame = new CheckedBody(CheckedBody.Purpose.TYPE_ONLY, outer.function);
    try {
      return check.get();
    } finally {
      source.frame = outer;
    }
  }

  private Expr commas(ExpressionsContext syntax) {
    Depth outer = descend(0, syntax.rest.size(), syntax);
    try {
      Expr result = source.accesses.decay(check(syntax.first));
      source.likelyMistakes.checkBeforeComma(result, syntax.start);
      for (ExpressionContext next : syntax.rest) {
        Expr second = source.accesses.decay(check(next));
        result =
            new Expr.Comma(
                result,
                second,
                second.type(),
                Lexeme.span(syntax.start).to(Lexeme.span(next.stop)));
      }
      return result;
    } finally {
      depth = outer;
    }
  }

  private Expr compound(OperandContext syntax) {
    String first = syntax.start.getText();
    Token callee = callee(syntax);
    if (callee != null) {
      SuffixContext call = syntax.suffixes.getFirst();
      return suffixes(
          source.calls.call(
              callee, call.args, Lexeme.span(syntax.start).to(Lexeme.span(call.stop))),
          syntax,
          1);
    }
    if (first.equals("(")) {
      return parenthesized(syntax);
    }
    if (syntax.asked != null) {
      return source.primaries.launchNumber(syntax.asked.getText(), Lexeme.span(syntax));
    }
    if (syntax.control != null) {
      return suffixes(source.primaries.selection(syntax), syntax, 0);
    }
    if (syntax.target == null && syntax.type == null && syntax.inner == null) {
      return suffixes(
          syntax.strings == null
              ? source.primaries.token(syntax.start)
              : source.primaries.string(syntax.strings),
          syntax,
          0);
    }
    Span span = Lexeme.span(syntax);
    return switch (first) {
      case "sizeof", "_Alignof", "vec_step" -> {
        Qualified type =
            syntax.type != null
                ? source.declarators.typeName(syntax.type)
                : typeOf(() -> check(syntax.target));
        yield Primaries.query(first, type, span);
      }
      case "@" -> source.primaries.workItemTest(each(syntax.inner), span);
      case "^" -> throw Errors.unsupported("blocks are not supported", span);
      case "&" -> source.accesses.addressOf(check(syntax.target), span);
      case "*" -> source.accesses.dereference(check(syntax.target), span);
      case "++", "--" -> source.assignments.step(first, check(syntax.target), false, span);
      default -> source.operators.unary(first, check(syntax.target), span);
    };
  }

  private Expr parenthesized(OperandContext syntax) {
    if (syntax.inner != null) {
      return suffixes(check(syntax.inner), syntax, 0);
    }
    if (syntax.code != null) {
      return suffixes(source.primaries.statements(syntax.code), syntax, 0);
    }
    Qualified type = source.declarators.typeName(syntax.type);
    Span start = Lexeme.span(syntax.start);
    if (syntax.list != null) {
      return suffixes(
          source.primaries.compoundLiteral(
              type, syntax.list, start.to(Lexeme.span(syntax.list.stop))),
          syntax,
          0);
    }
    OperandContext target = syntax.target;
    if (type.type() instanceof VectorType vector
        && target.inner != null
        && target.start.getText().equals("(")) {
      return vectorLiteral(vector, syntax);
    }
    return source.specifiers.isSizedVector(type.type())
        ? source.conversions.castBits(check(target), type.type(), Lexeme.span(syntax))
        : source.conversions.cast(check(target), type.type(), Lexeme.span(syntax));
  }

  /** {@code (float4)(...)}. The suffixes of {@code (float4)(a, b).x} apply to the whole literal. */
  private Expr vectorLiteral(VectorType vector, OperandContext syntax) {
    OperandContext target = syntax.target;
    Span start = Lexeme.span(syntax.start);
    Span span = start.to(Lexeme.span(target.close));
    List<Expr> parts = each(target.inner);
    if (parts.size() == 1 && !Types.isArithmetic(parts.getFirst().type())) {
      return source.conversions.cast(
          suffixes(parts.getFirst(), target, 0), vector, Lexeme.span(syntax));
    }
    Expr literal =
        parts.size() > 1
            ? Vectors.literal(parts, vector, span)
            : Types.isNumber(parts.getFirst().type())
                ? Vectors.splat(parts.getFirst(), vector, span)
                : source.conversions.cast(parts.getFirst(), vector, span);
    return suffixes(literal, target, 0, start);
  }

  private List<Expr> each(ExpressionsContext syntax) {
    List<Expr> values = new ArrayList<>(syntax.rest.size() + 1);
    values.add(check(syntax.first));
    for (ExpressionContext next : syntax.rest) {
      values.add(check(next));
    }
    return values;
  }

  Expr suffixes(Expr primary, OperandContext syntax, int from) {
    return suffixes(primary, syntax, from, Lexeme.span(syntax.start));
  }

  private Expr suffixes(Expr primary, OperandContext syntax, int from, Span start) {
    Expr result = primary;
    for (int i = from; i < syntax.suffixes.size(); i++) {
      SuffixContext suffix = syntax.suffixes.get(i);
      Span span = start.to(Lexeme.span(suffix.stop));
      String operator = suffix.start.getText();
      result =
          switch (operator) {
            case "[" -> source.accesses.index(result, check(suffix.index), span);
            case "." -> source.accesses.member(result, suffix.field, span);
            case "->" -> source.accesses.arrow(result, suffix.field, span);
            case "(" ->
                throw Errors.type("a value of type '" + result.type() + "' cannot be called", span);
            default -> source.assignments.step(operator, result, true, span);
          };
    }
    return result;
  }

  /** The name in {@code f(x)}, or in {@code (f)(x)}, which keeps a macro from expanding. */
  private static @Nullable Token callee(OperandContext syntax) {
    if (syntax.suffixes.isEmpty() || !syntax.suffixes.getFirst().start.getText().equals("(")) {
      return null;
    }
    ExpressionsContext inner = syntax.inner;
    Token name = inner != null && inner.start == inner.stop ? inner.start : syntax.start;
    return ((Lexeme) name).isName() ? name : null;
  }

  /** Returns the depth to go back to. */
  private Depth descend(int levels, int operators, ParserRuleContext syntax) {
    Depth outer = depth;
    Depth inner = new Depth(outer.levels + levels, outer.operators + operators);
    if (inner.levels > Limits.NESTING) {
      throw Rejection.overLimit(
          "the nesting of this expression", Limits.NESTING, Lexeme.span(syntax.start));
    }
    if (inner.operators > Limits.OPERATORS) {
      throw Rejection.overLimit(
          "the number of operators in this chain", Limits.OPERATORS, Lexeme.span(syntax.start));
    }
    depth = inner;
    return outer;
  }

  /** Groups a flat chain of operators by precedence climbing. */
  private final class Chain {
    private final List<OperationContext> operations;
    private int next;

    Chain(ExpressionContext syntax) {
      operations = syntax.rest;
    }

    Expr climb(OperandContext first, int weakest) {
      Expr left = check(first);
      while (next < operations.size()) {
        OperationContext operation = operations.get(next);
        String operator = operation.start.getText();
        int precedence = Precedence.of(operator);
        if (precedence < weakest) {
          break;
        }
        next++;
        Expr middle = operation.middle == null ? null : check(operation.middle);
        boolean groupsRight = precedence <= Precedence.CONDITIONAL;
        Expr right = climb(operation.right, groupsRight ? precedence : precedence + 1);
        Span span = Lexeme.span(first.start).to(Lexeme.span(operations.get(next - 1).stop));
        left =
            switch (precedence) {
              case Precedence.ASSIGNMENT -> source.assignments.assign(operator, left, right, span);
              case Precedence.CONDITIONAL -> new Choices(source, span).choose(left, middle, right);
              default -> source.operators.binary(operator, left, right, span);
            };
      }
      return left;
    }
  }
}
