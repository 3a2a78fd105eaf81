package cldb.engine.checks;

import cldb.engine.builtins.image.ImageReads;
import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Loop;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Site;
import cldb.engine.bytecode.WaitingLoops;
import cldb.engine.fault.CheckKind;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reports what works on cldb's device, and not on every other. */
final class PortabilityWeaver implements Weaver {
  private final CodeBuilder code;
  private final Function function;
  private final boolean isEntry;

  /** What the compiler has found, and has no code yet. */
  private final Map<Span, String> remarks = new LinkedHashMap<>();

  /** A read may take a short way past the call that has its sampler. */
  private final IdentityHashMap<Site, Instruction.Invoke> imageReads = new IdentityHashMap<>();

  private final Map<Operand, Instruction.Compute> narrowings = new HashMap<>();
  private final Set<Instruction> spins = Collections.newSetFromMap(new IdentityHashMap<>());

  PortabilityWeaver(CodeBuilder code, Function function, boolean isEntry) {
    this.code = code;
    this.function = function;
    this.isEntry = isEntry;
    for (int at = 0; at < function.code().size(); at++) {
      if (function.code().get(at) instanceof Instruction.Invoke invoke
          && invoke.operation().method().getDeclaringClass() == ImageReads.class
          && invoke.target() == null) {
        imageReads.put(function.sites().get(at), invoke);
      } else if (function.code().get(at) instanceof Instruction.Compute compute
          && compute.opcode() == Opcode.I64_TO_I32
          && function.sites().get(at).expression() instanceof Expr.BuiltinCall) {
        narrowings.put(compute.target(), compute);
      }
    }
    Loop.allIn(function).stream()
        .filter(WaitingLoops::includes)
        .map(Loop::body)
        .forEach(this::noteSpin);
  }

  @Override
  public void enter() {
    FunctionDefinition definition = function.definition();
    if (definition == null) {
      return;
    }
    Site start = code.site();
    remarks.putAll(definition.unportable());
    for (var parameter : definition.parameters()) {
      code.at(new Site(parameter.span()));
      remark(parameter.span());
    }
    if (isEntry) {
      code.at(new Site(definition.span()));
      LaunchSizes.check(code, function, definition);
    }
    code.at(start);
  }

  @Override
  public Instruction before(Instruction instruction) {
    Site site = code.site();
    if (site.expression() instanceof Expr.BuiltinCall call) {
      remark(site.span());
      builtin(call, instruction);
    }
    ScalarType target = integerResult(site);
    Operand converted = target == null ? null : converted(instruction);
    if (target != null && converted != null) {
      check("conversion", converted, Constant.of(target.ordinal()));
    }
    if (spins.contains(instruction)) {
      check(
          "spin",
          instruction instanceof Instruction.Load load
              ? load.pointer()
              : ((Instruction.Atomic) instruction).pointer());
    }
    return instruction;
  }

  private void remark(Span span) {
    String reason = remarks.remove(span);
    if (reason != null) {
      code.guard(Constant.of(1), CheckKind.PORTABILITY, reason);
    }
  }

  private void builtin(Expr.BuiltinCall call, Instruction instruction) {
    Instruction.Invoke read = imageReads.remove(code.site());
    ScalarType result =
        call.type().componentType() instanceof ScalarType component ? component : ScalarType.INT;
    if (read != null) {
      boolean integerPlace = read.arguments().get(2).kind() == Kind.I32;
      check("sampler", sampler(read), truth(integerPlace), truth(result.isInteger()));
    }
    // Where the device narrows its factors, they are first seen as they are shifted.
    if (List.of("mul24", "mad24").contains(call.overload().name())
        && instruction instanceof Instruction.Compute(_, Opcode opcode, Operand left, Operand right)
        && (opcode == Opcode.MUL_I32 || opcode == Opcode.SHL_I32)) {
      check("factor", left, truth(result.isSigned()));
      check("factor", right, truth(result.isSigned()));
    }
  }

  /** The read narrows its sampler only on its long way. */
  private Operand sampler(Instruction.Invoke read) {
    Operand sampler = read.arguments().get(1);
    Instruction.Compute narrowing = narrowings.get(sampler);
    return narrowing == null ? sampler : code.compute(narrowing.opcode(), narrowing.left());
  }

  /** A loop that computes what it stores, as one that adds floats does, waits for nobody. */
  private void noteSpin(List<Instruction> body) {
    Instruction look = null;
    for (Instruction instruction : body) {
      if (instruction instanceof Instruction.Barrier) {
        return;
      }
      if (instruction instanceof Instruction.Atomic atomic) {
        if (atomic.op() != AtomicOp.LOAD && !(atomic.value() instanceof Constant)) {
          return;
        }
        look = look instanceof Instruction.Atomic ? look : atomic;
      } else if (instruction instanceof Instruction.Load && !(look instanceof Instruction.Atomic)) {
        look = instruction;
      } else if (instruction instanceof Instruction.Call
          || instruction instanceof Instruction.Store) {
        return;
      }
    }
    if (look != null) {
      spins.add(look);
    }
  }

  /** The integer type that the source converts to here, without saturation. */
  private static @Nullable ScalarType integerResult(Site site) {
    Type type =
        switch (site.expression()) {
          case Expr.Convert convert -> convert.type();
          case Expr.Update update -> update.type();
          case Expr.BuiltinCall call
              when call.overload().name().startsWith("convert_")
                  && !call.overload().name().contains("_sat") ->
              call.type();
          case null, default -> null;
        };
    return type != null
            && type.componentType() instanceof ScalarType component
            && component.isInteger()
        ? component
        : null;
  }

  private static @Nullable Operand converted(Instruction instruction) {
    return switch (instruction) {
      case Instruction.Compute compute when compute.opcode().name().matches("F.._TO_I..") ->
          compute.left();
      case Instruction.Invoke invoke
          when invoke.operation().method().getName().equals("toUnsignedLong") ->
          invoke.arguments().getFirst();
      default -> null;
    };
  }

  private void check(String operation, Operand... arguments) {
    code.perform(PortabilityOperations.class, operation, arguments);
  }

  private static Constant truth(boolean holds) {
    return Constant.of(holds ? 1 : 0);
  }
}
