package cldb.engine.checks;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Site;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives a second register, for the number of its origin, to each register of a function that can
 * come to hold an uninitialized value. The others cost nothing.
 */
final class ShadowRegisters {
  private static final Constant INITIALIZED = Constant.of(UnsetOrigins.INITIALIZED);

  private final @Nullable Register[] shadows;
  private final boolean tracksBuffers;

  /** The registers in which some bytes may be set while others are not. */
  private final Set<Register> partial = new HashSet<>();

  /** Every function but the launch's entry takes its parameters' shadows after its parameters. */
  ShadowRegisters(Function function, CodeBuilder code, boolean isEntry, boolean tracksBuffers) {
    this.tracksBuffers = tracksBuffers;
    shadows = new Register[function.registers().size()];
    Deque<Register> doubtful = new ArrayDeque<>();
    Map<Register, List<Register>> flowsInto = new HashMap<>();
    for (int i = 0; i < function.code().size(); i++) {
      Instruction instruction = function.code().get(i);
      List<Register> targets = Instructions.targets(instruction);
      if (isSource(instruction, function.sites().get(i))) {
        doubtful.addAll(targets);
      } else if (!(instruction instanceof Instruction.Load)) {
        for (Operand operand : Instructions.operands(instruction)) {
          if (operand instanceof Register register) {
            flowsInto.computeIfAbsent(register, _ -> new ArrayList<>()).addAll(targets);
          }
        }
      }
    }
    if (!isEntry) {
      for (Register parameter : function.parameters()) {
        shadows[parameter.index()] = code.parameter(Kind.I32);
        doubtful.addAll(flowsInto.getOrDefault(parameter, List.of()));
      }
    }
    while (!doubtful.isEmpty()) {
      Register register = doubtful.remove();
      if (shadows[register.index()] == null) {
        shadows[register.index()] = code.register(Kind.I32);
        doubtful.addAll(flowsInto.getOrDefault(register, List.of()));
      }
    }
    findPartial(function, isEntry);
    for (Register kept : function.kept()) {
      if (of(kept) instanceof Register shadow) {
        code.keep(shadow);
      }
    }
  }

  /** Global and constant memory counts as initialized, unless the launch has an unset buffer. */
  boolean isTracked(AddressSpace space) {
    return tracksBuffers || (space != AddressSpace.GLOBAL && space != AddressSpace.CONSTANT);
  }

  /** A register, or the constant for "initialized". */
  Operand of(Operand operand) {
    Register shadow = operand instanceof Register register ? shadows[register.index()] : null;
    return shadow == null ? INITIALIZED : shadow;
  }

  /** Whether the shadow may say more than an origin; see {@link UnsetValues}. */
  boolean mayBePartial(Operand operand) {
    return operand instanceof Register register && partial.contains(register);
  }

  private void findPartial(Function function, boolean isEntry) {
    Deque<Register> found = new ArrayDeque<>(isEntry ? List.of() : function.parameters());
    Map<Operand, List<Register>> copiedTo = new HashMap<>();
    for (Instruction instruction : function.code()) {
      switch (instruction) {
        case Instruction.Load load
            when load.cell().kind() != Kind.F32 && load.cell().kind() != Kind.F64 ->
            found.addAll(load.targets());
        case Instruction.Call call -> found.addAll(call.targets());
        case Instruction.Compute compute when ByteFlow.of(compute) != ByteFlow.MIXED ->
            found.add(compute.target());
        case Instruction.Move _, Instruction.Select _ -> {
          for (Operand source : Instructions.operands(instruction)) {
            copiedTo
                .computeIfAbsent(source, _ -> new ArrayList<>())
                .addAll(Instructions.targets(instruction));
          }
        }
        default -> {}
      }
    }
    while (!found.isEmpty()) {
      Register register = found.remove();
      if (shadows[register.index()] != null && partial.add(register)) {
        found.addAll(copiedTo.getOrDefault(register, List.of()));
      }
    }
  }

  private boolean isSource(Instruction instruction, Site site) {
    return switch (instruction) {
      case Instruction.Undefined _, Instruction.Call _, Instruction.Atomic _ -> true;
      case Instruction.Load _ -> isTracked(Sites.space(site));
      case Instruction.Invoke call ->
          LaneShadows.handsOver(call) || (tracksBuffers && new PixelAccess(call).isComponent());
      default -> false;
    };
  }
}
