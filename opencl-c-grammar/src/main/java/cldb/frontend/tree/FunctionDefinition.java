package cldb.frontend.tree;

import cldb.frontend.source.Span;
import cldb.frontend.types.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A kernel or helper function. Equal only to itself; overloads and static functions of linked
 * sources can share a name. In a built program every function that a kernel can reach has a body,
 * and none is recursive.
 */
public final class FunctionDefinition {
  /**
   * What follows the function's heading.
   *
   * @param variables every automatic and work-group variable, temporaries included
   * @param closingBrace where control leaves a function that does not end in {@code return}
   * @param closingScope the names in force at the closing brace
   * @param mayFuse false under {@code #pragma OPENCL FP_CONTRACT OFF}
   */
  public record Body(
      Stmt.Block block,
      List<Variable> variables,
      Set<FunctionDefinition> callees,
      Span closingBrace,
      Scope closingScope,
      boolean mayFuse) {}

  private final String name;
  private final Type result;
  private final Map<Span, String> unportable = new LinkedHashMap<>(0);
  private List<Variable> parameters;
  private Span span;
  private @Nullable KernelAttributes kernel;
  private @Nullable Body body;

  /** A function that is declared, and has no body yet. */
  public FunctionDefinition(String name, Type result, List<Variable> parameters, Span span) {
    this.name = name;
    this.result = result;
    this.parameters = List.copyOf(parameters);
    this.span = span;
  }

  public String name() {
    return name;
  }

  public Type result() {
    return result;
  }

  public List<Variable> parameters() {
    return parameters;
  }

  /** The name in the definition. */
  public Span span() {
    return span;
  }

  public boolean isKernel() {
    return kernel != null;
  }

  public KernelAttributes attributes() {
    return kernel == null ? KernelAttributes.NONE : kernel;
  }

  public boolean isDefined() {
    return body != null;
  }

  /** The body of a function that {@link #isDefined}. */
  public Body body() {
    if (body == null) {
      throw new IllegalStateException("function '" + name + "' has no body");
    }
    return body;
  }

  /** The places in it that cldb takes and another compiler may not, each with the reason. */
  public Map<Span, String> unportable() {
    return Collections.unmodifiableMap(unportable);
  }

  /** For the checker. */
  public void noteUnportable(Span at, String reason) {
    unportable.put(at, reason);
  }

  /** For the checker. */
  public void makeKernel(KernelAttributes attributes) {
    kernel = attributes;
  }

  /** For the checker. */
  public void define(List<Variable> namedParameters, Body definition, Span at) {
    parameters = List.copyOf(namedParameters);
    body = definition;
    span = at;
  }

  @Override
  public String toString() {
    return name;
  }
}
