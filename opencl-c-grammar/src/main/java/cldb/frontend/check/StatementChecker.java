package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.source.Limits;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.AssemblingContext;
import cldb.frontend.syntax.OpenClParser.BlockContext;
import cldb.frontend.syntax.OpenClParser.BranchingContext;
import cldb.frontend.syntax.OpenClParser.CaseLabeledContext;
import cldb.frontend.syntax.OpenClParser.CompoundContext;
import cldb.frontend.syntax.OpenClParser.DeclaringContext;
import cldb.frontend.syntax.OpenClParser.EvaluatingContext;
import cldb.frontend.syntax.OpenClParser.ExpressionContext;
import cldb.frontend.syntax.OpenClParser.ExpressionsContext;
import cldb.frontend.syntax.OpenClParser.JumpingContext;
import cldb.frontend.syntax.OpenClParser.LabeledContext;
import cldb.frontend.syntax.OpenClParser.LeavingContext;
import cldb.frontend.syntax.OpenClParser.LoopContext;
import cldb.frontend.syntax.OpenClParser.LoopingContext;
import cldb.frontend.syntax.OpenClParser.OperandContext;
import cldb.frontend.syntax.OpenClParser.OperationContext;
import cldb.frontend.syntax.OpenClParser.ReturningContext;
import cldb.frontend.syntax.OpenClParser.StatementContext;
import cldb.frontend.syntax.OpenClParser.SwitchingContext;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.JumpLabel;
import cldb.frontend.tree.Scope;
import cldb.frontend.tree.Stmt;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Checks statements. An error costs only the statement, or the condition, that holds it. */
final class StatementChecker {

  /** A case takes about as much memory as this many initial values. */
  private static final int VALUES_PER_CASE = 4;

  private final SourceChecker source;
  private @Nullable LexicalScope latest;

  StatementChecker(SourceChecker source) {
    this.source = source;
  }

  /** The scope at a token. Neighbouring statements share one. */
  Scope scopeAt(Token token) {
    FunctionDefinition function = source.frame.function;
    if (function == null) {
      throw Errors.syntax("a statement must be inside a function", Lexeme.span(token));
    }
    Symbols.Binding newest = source.symbols.newestLocal();
    if (latest == null
        || latest.newest() != newest
        || latest.function() != function
        || latest.epoch() != Lexeme.epoch(token)) {
      latest = new LexicalScope(source, function, newest, Lexeme.epoch(token));
    }
    source.mentions.scope(latest, token);
    return latest;
  }

  Stmt.Block block(BlockContext syntax) {
    source.symbols.open();
    try {
      return blockInOpenScope(syntax);
    } finally {
      source.symbols.close();
    }
  }

  Stmt.Block blockInOpenScope(BlockContext syntax) {
    Scope scope = scopeAt(syntax.start);
    List<Stmt> statements = new ArrayList<>(syntax.items.size());
    for (StatementContext item : syntax.items) {
      add(item, statements);
    }
    return new Stmt.Block(statements, Lexeme.span(syntax), scope);
  }

  private void add(StatementContext syntax, List<Stmt> out) {
    try {
      Scope scope = scopeAt(syntax.start);
      if (syntax.exception != null) {
        return;
      }
      Span span = Lexeme.span(syntax);
      switch (syntax) {
        case EvaluatingContext s -> {
          if (s.value != null) {
            out.add(new Stmt.Evaluate(evaluated(s), span, scope));
          }
        }
        case DeclaringContext s -> out.addAll(source.declarations.check(s.item));
        case CompoundContext s -> out.add(block(s.code));
        case BranchingContext s -> out.add(branching(s, span, scope));
        case LoopingContext s -> out.add(loop(s.repeated, scope));
        case ReturningContext s -> out.add(returning(s, span, scope));
        case LeavingContext s -> out.add(leaving(s.start.getText().equals("break"), span, scope));
        case SwitchingContext s -> out.add(switching(s, span, scope));
        case CaseLabeledContext s -> {
          out.add(new Stmt.Mark(caseLabel(s), Lexeme.span(s.start), scope));
          add(s.next, out);
        }
        case LabeledContext s -> {
          Span name = Lexeme.span(s.name);
          source.mentions.label(s.name, true);
          out.add(new Stmt.Mark(source.frame.jumps.define(s.name.getText(), name), name, scope));
          add(s.next, out);
        }
        case JumpingContext s -> {
          source.mentions.label(s.name, false);
          out.add(
              new Stmt.Goto(jumps(span).use(s.name.getText(), Lexeme.span(s.name)), span, scope));
        }
        default ->
            new AssemblyChecker(source)
                .check(((AssemblingContext) syntax).asm)
                .ifPresent(assembly -> out.add(new Stmt.Evaluate(assembly, span, scope)));
      }
    } catch (Rejection rejection) {
      rejection.reportTo(source.reporter);
    }
  }

  /** The one statement that an {@code if}, a loop or a switch governs. */
  private Stmt body(StatementContext syntax) {
    if (syntax instanceof DeclaringContext s && s.item.specs != null && s.item.specs.base != null) {
      source.reporter.error(
          "syntax", "a declaration here needs braces around it", Lexeme.span(syntax));
    }
    List<Stmt> statements = new ArrayList<>(1);
    add(syntax, statements);
    return statements.size() == 1
        ? statements.getFirst()
        : new Stmt.Block(statements, Lexeme.span(syntax), scopeAt(syntax.start));
  }

  private Expr evaluated(EvaluatingContext syntax) {
    try {
      Expr value = value(syntax.value);
      // The last statement of ({ ... }) is its value.
      if (!(syntax.parent.parent instanceof OperandContext)) {
        source.likelyMistakes.checkDiscarded(syntax.value);
      }
      return value;
    } catch (Rejection rejection) {
      // With an unknown type, the declaration "T *p" is read as a product.
      List<OperationContext> operations = syntax.value.first.rest;
      if (!operations.isEmpty() && operations.getFirst().start.getText().equals("*")) {
        source.unreliableNames.add(operations.getFirst().stop.getText());
      }
      throw rejection;
    }
  }

  private Stmt branching(BranchingContext syntax, Span span, Scope scope) {
    source.likelyMistakes.checkBranch(syntax);
    return new Stmt.If(
        condition(syntax.condition),
        body(syntax.then),
        syntax.otherwise == null ? null : body(syntax.otherwise),
        span,
        scope);
  }

  private Expr value(ExpressionsContext syntax) {
    return source.accesses.decay(source.expressions.check(syntax));
  }

  private Expr condition(ExpressionsContext syntax) {
    source.likelyMistakes.checkCondition(syntax);
    return orFalse(syntax, () -> source.conversions.condition(source.expressions.check(syntax)));
  }

  /** After an error in a statement's heading, its body is still checked. */
  private Expr orFalse(ExpressionsContext syntax, Supplier<Expr> check) {
    try {
      return check.get();
    } catch (Rejection rejection) {
      rejection.reportTo(source.reporter);
      return new Expr.IntConstant(0, ScalarType.BOOL, Lexeme.span(syntax));
    }
  }

  private Stmt loop(LoopContext syntax, Scope outer) {
    Span span = Lexeme.span(syntax);
    JumpChecker jumps = source.frame.jumps;
    source.symbols.open();
    try {
      List<Stmt> statements = new ArrayList<>();
      if (syntax.declared != null) {
        statements.addAll(source.declarations.check(syntax.declared));
      } else if (syntax.first != null) {
        statements.add(
            new Stmt.Evaluate(
                orFalse(syntax.first, () -> value(syntax.first)),
                Lexeme.span(syntax.first),
                outer));
      }
      Scope scope = scopeAt(syntax.start);
      Expr condition = syntax.condition == null ? null : condition(syntax.condition);
      Expr step = syntax.step == null ? null : orFalse(syntax.step, () -> value(syntax.step));
      jumps.openLoops++;
      Stmt body = body(syntax.body);
      jumps.openLoops--;
      statements.add(
          new Stmt.Loop(condition, step, body, !syntax.start.getText().equals("do"), span, scope));
      return statements.size() == 1
          ? statements.getFirst()
          : new Stmt.Block(statements, span, outer);
    } finally {
      source.symbols.close();
    }
  }

  private Stmt switching(SwitchingContext syntax, Span span, Scope scope) {
    Expr value =
        orFalse(
            syntax.value,
            () ->
                source.conversions.promotedInteger(
                    source.expressions.check(syntax.value), "a switch"));
    JumpChecker.Cases cases =
        new JumpChecker.Cases(
            value.type() == ScalarType.BOOL ? ScalarType.LONG : (ScalarType) value.type());
    source.frame.jumps.switches.push(cases);
    Stmt body = body(syntax.body);
    source.frame.jumps.switches.pop();
    return new Stmt.Switch(value, cases.list, cases.defaultLabel, body, span, scope);
  }

  private JumpLabel caseLabel(CaseLabeledContext syntax) {
    Span span = Lexeme.span(syntax.start);
    JumpChecker.Cases cases = source.frame.jumps.switches.peek();
    if (cases == null) {
      throw Errors.syntax("'" + syntax.start.getText() + "' is not inside a switch", span);
    }
    JumpLabel label = new JumpLabel(syntax.start.getText());
    if (syntax.value == null) {
      if (cases.defaultLabel != null) {
        throw Errors.redefinition("this switch already has a default", span, null);
      }
      cases.defaultLabel = label;
      return label;
    }
    long first = caseValue(syntax.value, cases);
    long more = syntax.last == null ? 0 : caseValue(syntax.last, cases) - first;
    if (more >= Limits.CASE_RANGE) {
      throw Rejection.overLimit("the number of values in this case", Limits.CASE_RANGE, span);
    }
    source.countValues(VALUES_PER_CASE * Math.max(0, more), span);
    for (long i = 0; i <= more; i++) {
      Span earlier = cases.seen.put(first + i, span);
      if (earlier != null) {
        throw Errors.redefinition("this switch already has a case " + (first + i), span, earlier);
      }
      cases.list.add(new Stmt.Case(first + i, label));
    }
    return label;
  }

  private long caseValue(ExpressionContext syntax, JumpChecker.Cases cases) {
    return cases.type.wrap(
        source.constants.integer(source.expressions.check(syntax), "a case").value());
  }

  private Stmt leaving(boolean isBreak, Span span, Scope scope) {
    JumpChecker jumps = source.frame.jumps;
    if (jumps.openLoops == 0 && (!isBreak || jumps.switches.isEmpty())) {
      throw Errors.syntax(
          isBreak ? "'break' is not inside a loop or a switch" : "'continue' is not inside a loop",
          span);
    }
    return isBreak ? new Stmt.Break(span, scope) : new Stmt.Continue(span, scope);
  }

  private Stmt returning(ReturningContext syntax, Span span, Scope scope) {
    jumps(span);
    source.frame.hasReturn = true;
    FunctionDefinition function = scope.function();
    if (syntax.value == null) {
      if (function.result() != VoidType.VOID) {
        throw Errors.type(
            "function '" + function + "' must return a value of type '" + function.result() + "'",
            span);
      }
      return new Stmt.Return(null, span, scope);
    }
    Expr value = value(syntax.value);
    if (function.result() != VoidType.VOID) {
      Expr result = source.conversions.implicit(value, function.result());
      source.likelyMistakes.checkReturned(result, syntax.value.start);
      return new Stmt.Return(result, span, scope);
    }
    if (value.type() != VoidType.VOID) {
      throw Errors.type(
          "function '" + function + "' returns void, and cannot return a value", span);
    }
    return new Stmt.Block(
        List.of(new Stmt.Evaluate(value, span, scope), new Stmt.Return(null, span, scope)),
        span,
        scope);
  }

  private JumpChecker jumps(Span span) {
    if (source.frame.purpose == CheckedBody.Purpose.DEBUGGER) {
      throw Errors.unsupported("an expression cannot use 'goto' or 'return'", span);
    }
    return source.frame.jumps;
  }
}
