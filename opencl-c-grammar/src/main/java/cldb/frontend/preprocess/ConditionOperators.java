package cldb.frontend.preprocess;

import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The operators that only an {@code #if} has: {@code defined} and clang's {@code __has_} tests. */
final class ConditionOperators {
  private static final Set<String> TESTS =
      Set.of(
          "__has_include", "__has_attribute", "__has_builtin", "__has_feature", "__has_extension");

  private static final Set<String> ATTRIBUTES =
      Set.of(
          "aligned",
          "packed",
          "overloadable",
          "reqd_work_group_size",
          "ext_vector_type",
          "vector_size");

  /** Those that {@code cl_khr_expect_assume} tells programs to ask for. */
  private static final Set<String> BUILTINS = Set.of("__builtin_expect", "__builtin_assume");

  private final Predicate<Name> isDefined;
  private final Predicate<String> headerExists;
  private final Span at;

  ConditionOperators(Predicate<Name> isDefined, Predicate<String> headerExists, Span at) {
    this.isDefined = isDefined;
    this.headerExists = headerExists;
    this.at = at;
  }

  /** Replaces each operator and its operand by 0 or 1. */
  List<Token> resolve(List<Token> line) {
    List<Token> result = new ArrayList<>();
    for (int i = 0; i < line.size(); i++) {
      Token token = line.get(i);
      if (!token.is("defined") && !TESTS.contains(token.text)) {
        result.add(token);
        continue;
      }
      boolean enclosed = i + 1 < line.size() && line.get(i + 1).is('(');
      int start = enclosed ? i + 2 : i + 1;
      i = start;
      while (enclosed && i < line.size() && !line.get(i).is(')')) {
        i++;
      }
      if (i >= line.size()) {
        throw new Rejection(
            Macro.KIND,
            "expected " + (enclosed ? "')'" : "a name") + " after '" + token.text + "'",
            at);
      }
      result.add(
          Token.number(holds(token.text, line.subList(start, enclosed ? i : i + 1)) ? 1 : 0));
    }
    return result;
  }

  /** Features and built-ins are denied, so that a program takes its portable path. */
  private boolean holds(String operator, List<Token> operand) {
    return switch (operator) {
      case "defined" -> {
        if (operand.size() != 1 || operand.getFirst().kind != Token.Kind.IDENTIFIER) {
          throw new Rejection(Macro.KIND, "expected a name after 'defined'", at);
        }
        yield isDefined.test(operand.getFirst().name());
      }
      case "__has_include" -> headerExists.test(Token.spell(operand));
      case "__has_attribute" -> ATTRIBUTES.contains(Token.spell(operand).replace("__", ""));
      case "__has_builtin" -> BUILTINS.contains(Token.spell(operand));
      default -> false;
    };
  }
}
