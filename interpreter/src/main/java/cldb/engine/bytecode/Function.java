package cldb.engine.bytecode;

import cldb.engine.schedule.Meeting;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A function's code and debug tables. {@link CodeBuilder} makes it, and it never changes. */
public final class Function {
  private final String name;
  private final @Nullable FunctionDefinition definition;
  private final Function original;
  private final List<Register> parameters;
  private final List<Kind> results;
  private final List<Register> registers;
  private final List<Register> kept;
  private final List<Instruction> code;
  private final List<Site> sites;
  private final List<MemoryVariable> memory;
  private final Map<Variable, Location> variables;
  private final List<Function> callees;
  private final Set<Meeting> meetings = EnumSet.noneOf(Meeting.class);
  private final Map<Label, Integer> labels = new HashMap<>();
  private final int callDepth;

  Function(CodeBuilder built, List<Kind> results) {
    name = built.name;
    definition = built.definition;
    original = built.original == null ? this : built.original;
    parameters = List.copyOf(built.parameters);
    this.results = List.copyOf(results);
    registers = List.copyOf(built.registers);
    kept = List.copyOf(built.kept);
    code = List.copyOf(built.code);
    sites = List.copyOf(built.sites);
    memory = List.copyOf(built.memory);
    variables = built.variables;
    Set<Function> called = new LinkedHashSet<>();

    int deepest = 0;
    for (int at = 0; at < code.size(); at++) {
      Instruction instruction = code.get(at);
      if (instruction instanceof Label label) {
        labels.put(label, at);
      } else if (instruction instanceof Instruction.Call call) {
        called.add(call.callee());
        meetings.addAll(call.callee().meetings);
        deepest = Math.max(deepest, call.callee().callDepth + 1);
      } else if (instruction instanceof Instruction.Barrier barrier) {
        meetings.add(barrier.meeting());
      }
    }
    callees = List.copyOf(called);

    callDepth = deepest;
  }

  public String name() {
    return name;
  }

  /** Absent for a debugger's expression, and for helpers that only the engine knows. */
  public @Nullable FunctionDefinition definition() {
    return definition;
  }

  /** The function as it was lowered, before any instrumentation. */
  public Function original() {
    return original;
  }

  /** The components of all parameters, in order. */
  public List<Register> parameters() {
    return parameters;
  }

  public List<Kind> results() {
    return results;
  }

  /** Every register, by index. */
  public List<Register> registers() {
    return registers;
  }

  /** The registers whose values the debugger may ask for at any time. */
  public List<Register> kept() {
    return kept;
  }

  /** The last instruction is a terminator. */
  public List<Instruction> code() {
    return code;
  }

  /** Where one of its labels stands in the code. */
  public int placeOf(Label label) {
    return Objects.requireNonNull(labels.get(label));
  }

  /** One for each instruction. */
  public List<Site> sites() {
    return sites;
  }

  /** The private and local variables that it declares. */
  public List<MemoryVariable> memory() {
    return memory;
  }

  /** Where a parameter, or a variable declared in the body, lives. */
  public @Nullable Location locate(Variable variable) {
    return variables.get(variable);
  }

  Map<Variable, Location> variables() {
    return variables;
  }

  public List<Function> callees() {
    return callees;
  }

  /** Whether it waits for other work-items, itself or in a callee. */
  public boolean hasBarrier() {
    return !meetings.isEmpty();
  }

  /** Whether it has such a meeting, itself or in a callee. */
  public boolean has(Meeting meeting) {
    return meetings.contains(meeting);
  }

  /** The most calls that can lie inside one another below it. */
  public int callDepth() {
    return callDepth;
  }

  /** The places where it can stop, in the order of the code. */
  public List<Statement> statements() {
    List<Statement> statements = new ArrayList<>();
    for (Instruction instruction : code) {
      if (instruction instanceof Statement statement) {
        statements.add(statement);
      }
    }
    return statements;
  }

  /** This function first, then all that it can come to call. */
  public List<Function> reachable() {
    Set<Function> seen = new LinkedHashSet<>();
    Deque<Function> waiting = new ArrayDeque<>(List.of(this));
    while (!waiting.isEmpty()) {
      Function function = waiting.remove();
      if (seen.add(function)) {
        waiting.addAll(function.callees);
      }
    }
    return List.copyOf(seen);
  }

  @Override
  public String toString() {
    return name;
  }
}
