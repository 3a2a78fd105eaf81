package cldb.frontend.tree;

import cldb.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. Conditions have the type {@code bool}. An empty statement is an empty block. */
public sealed interface Stmt {
  Span span();

  /** The names that are visible just before this statement runs. */
  Scope scope();

  /** Statements in order. */
  record Block(List<Stmt> statements, Span span, Scope scope) implements Stmt {}

  /**
   * Begins the life of an automatic variable; with no initializer its value is undefined. Each
   * declarator is a statement: the first one's span starts at the type, the others' at their names.
   *
   * @param scopeAfter the names that are visible once it has run
   */
  record Declare(
      Variable variable,
      @Nullable Initializer initializer,
      Span span,
      Scope scope,
      Scope scopeAfter)
      implements Stmt {}

  /** Evaluates an expression for its effects. */
  record Evaluate(Expr expression, Span span, Scope scope) implements Stmt {}

  /** {@code if}. */
  record If(Expr condition, Stmt then, @Nullable Stmt otherwise, Span span, Scope scope)
      implements Stmt {}

  /**
   * {@code while}, {@code do} and {@code for}. A {@code for}'s first clause goes before the loop,
   * in a block around both. {@code continue} goes to the step, then the condition.
   *
   * @param testsFirst false for {@code do}
   */
  record Loop(
      @Nullable Expr condition,
      @Nullable Expr step,
      Stmt body,
      boolean testsFirst,
      Span span,
      Scope scope)
      implements Stmt {}

  /** Jumps into its body by an integer of at least 32 bits, or past it when nothing matches. */
  record Switch(
      Expr value,
      List<Case> cases,
      @Nullable JumpLabel defaultLabel,
      Stmt body,
      Span span,
      Scope scope)
      implements Stmt {}

  /** One {@code case}, with its value converted to the type of the switch's. */
  record Case(long value, JumpLabel label) {}

  /** Marks where a label, {@code case} or {@code default} stands. Runs no code. */
  record Mark(JumpLabel label, Span span, Scope scope) implements Stmt {}

  /** {@code goto}. */
  record Goto(JumpLabel label, Span span, Scope scope) implements Stmt {}

  /** Leaves the innermost loop or switch. */
  record Break(Span span, Scope scope) implements Stmt {}

  /** Goes on with the innermost loop. */
  record Continue(Span span, Scope scope) implements Stmt {}

  /** Returns a value of the function's result type; a void function's has none. */
  record Return(@Nullable Expr value, Span span, Scope scope) implements Stmt {}
}
