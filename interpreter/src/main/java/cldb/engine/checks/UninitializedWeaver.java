package cldb.engine.checks;

import cldb.engine.builtins.print.Printf;
import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Pointers;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.StructType;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes each value's origin travel with it, component by component, and checks it where the value
 * matters. All is done before the instruction, while its operands still have their values.
 *
 * @param isLenient whether a vector may be stored with unset components, if it has a set one
 */
record UninitializedWeaver(
    CodeBuilder code,
    Function function,
    ShadowRegisters shadows,
    UnsetOrigins origins,
    Literals literals,
    boolean isEntry,
    boolean isLenient)
    implements Weaver {
  private static final Class<?> OPERATIONS = UninitializedOperations.class;
  private static final Constant INITIALIZED = Constant.of(UnsetOrigins.INITIALIZED);

  @Override
  public void enter() {
    if (isEntry) {
      for (Register parameter : function.parameters()) {
        set(parameter, INITIALIZED);
      }
      if (!origins.localMemory().isEmpty()) {
        code.perform(OPERATIONS, "begin");
      }
    }
  }

  @Override
  public Instruction before(Instruction instruction) {
    switch (instruction) {
      case Instruction.Call call -> {
        List<Register> targets = new ArrayList<>(call.targets());
        call.targets().forEach(target -> targets.add((Register) shadows.of(target)));
        return new Instruction.Call(targets, call.callee(), withShadows(call.arguments()));
      }
      case Instruction.Return exit -> {
        endVariables(exit);
        return new Instruction.Return(withShadows(exit.values()));
      }
      case Instruction.Undefined undefined -> set(undefined.target(), origin(undefined.name()));
      case Instruction.Clear(MemoryVariable variable, boolean initialized, byte _) ->
          mark(
              variable.pointer(),
              variable.size(),
              initialized ? INITIALIZED : origin(variable.name()));
      case Instruction.Branch branch -> {
        // The test of a subscript is no branch of the source, and its access will be reported.
        if (!(code.site().expression() instanceof Expr.PointerAdd)) {
          require("decide", branch.condition());
        }
      }
      case Instruction.Switch choice -> require("decide", choice.value());
      case Instruction.Guard guard when guard.kind() == CheckKind.DIVISION_BY_ZERO ->
          require("divide", guard.failed());
      case Instruction.Move move -> set(move.target(), shadows.of(move.source()));
      case Instruction.Compute compute -> set(compute.target(), shadowOf(compute));
      case Instruction.Select select -> select(select);
      case Instruction.Load load -> load(load);
      case Instruction.Store store -> store(store);
      case Instruction.Copy(Operand to, Operand from, long size, int _) -> {
        require("address", to);
        require("address", from);
        code.perform(OPERATIONS, "copy", to, from, Constant.of(size), structCopied(size));
      }
      case Instruction.Atomic atomic -> atomic(atomic);
      case Instruction.Invoke call
          when call.operation().method().getDeclaringClass() == Printf.class -> {
        require("address", call.arguments().getFirst());
        code.perform(OPERATIONS, "print", call.arguments().get(1), call.arguments().get(2));
        Instructions.targets(call).forEach(status -> set(status, INITIALIZED));
      }
      case Instruction.Invoke call when LaneShadows.handsOver(call) ->
          new LaneShadows(code, shadows).follow(call);
      case Instruction.Invoke call when call.target() == null -> pixel(new PixelAccess(call));
      case Instruction.Invoke call when tracksPixels() && new PixelAccess(call).isComponent() ->
          set(Instructions.targets(call).getFirst(), code.invoke(UnwrittenPixels.class, "origin"));
      default -> {
        for (Register target : Instructions.targets(instruction)) {
          set(target, combined(Instructions.operands(instruction)));
        }
      }
    }
    return instruction;
  }

  /** Takes the values out of a function's variables, since a pointer to one may live on. */
  private void endVariables(Instruction.Return exit) {
    FunctionDefinition definition = function.definition();
    if (isEntry || definition == null) {
      return;
    }
    for (List<Variable> variables :
        List.of(definition.parameters(), definition.body().variables())) {
      for (Variable variable : variables) {
        if (function.locate(variable) instanceof Location.InMemory(MemoryVariable memory)
            && memory.space() == AddressSpace.PRIVATE
            && !(definition.result() instanceof StructType && mayHold(memory, exit))) {
          mark(memory.pointer(), memory.size(), Constant.of(origins.addEnded(variable)));
        }
      }
    }
  }

  /** A struct is returned as a pointer to where it lies, and the caller has yet to copy it. */
  private static boolean mayHold(MemoryVariable variable, Instruction.Return exit) {
    return !(exit.values().getFirst() instanceof Constant pointer)
        || Pointers.id(pointer.bits()) == variable.id();
  }

  private Operand shadowOf(Instruction.Compute compute) {
    Operand left = shadows.of(compute.left());
    Operand right = shadows.of(compute.right());
    if (left instanceof Constant && right instanceof Constant) {
      return INITIALIZED;
    }
    return switch (ByteFlow.of(compute)) {
      case KEPT -> left;
      case MOVED -> {
        Operand other = left instanceof Constant ? compute.left() : compute.right();
        yield code.invoke(
            UnsetValues.class,
            "through",
            either(left, right),
            Constant.of(compute.opcode().ordinal()),
            Constant.of(other instanceof Constant constant ? constant.bits() : 0L));
      }
      case MERGED ->
          left instanceof Register && right instanceof Register
              ? code.invoke(UnsetValues.class, "merged", left, right)
              : either(left, right);
      case MIXED -> combined(Instructions.operands(compute));
    };
  }

  private void select(Instruction.Select select) {
    Operand ifTrue = shadows.of(select.ifTrue());
    Operand ifFalse = shadows.of(select.ifFalse());
    Operand chosen =
        ifTrue.equals(ifFalse) ? ifTrue : code.select(select.condition(), ifTrue, ifFalse);
    if (code.site().expression() instanceof Expr.Conditional) {
      require("decide", select.condition());
      set(select.target(), chosen);
    } else {
      set(select.target(), either(combined(List.of(select.condition())), chosen));
    }
  }

  private void load(Instruction.Load load) {
    require("address", load.pointer());
    boolean tracked = shadows.isTracked(Sites.space(code.site()));
    long size = load.cell().size();
    for (int component = 0; component < load.targets().size(); component++) {
      long offset = load.offset() + component * size;
      set(
          load.targets().get(component),
          tracked
              ? shadowAt(Operands.moved(code, load.pointer(), offset), load.cell())
              : INITIALIZED);
    }
  }

  private Operand shadowAt(Operand pointer, Cell cell) {
    return switch (cell) {
      case F32, F64 -> originAt(pointer, cell.size());
      default ->
          code.invoke(
              OPERATIONS,
              "integerAt",
              pointer,
              Constant.of(cell.size()),
              Constant.of(cell == Cell.I8 || cell == Cell.I16 ? 1 : 0));
    };
  }

  private void store(Instruction.Store store) {
    require("address", store.pointer());
    AddressSpace space = Sites.space(code.site());
    if (space == AddressSpace.GLOBAL || space == AddressSpace.GENERIC) {
      publish(store.pointer(), isLenient ? unlessAnySet(store.values()) : combined(store.values()));
    }
    long size = store.cell().size();
    for (int component = 0;
        component < store.values().size() && shadows.isTracked(space);
        component++) {
      Operand pointer = Operands.moved(code, store.pointer(), store.offset() + component * size);
      mark(pointer, size, shadows.of(store.values().get(component)));
    }
  }

  /** A cast pointer hides a struct's padding from the type of the memory, but not from the site. */
  private Constant structCopied(long size) {
    Expr copied = code.site().expression();
    if (copied == null || !(copied.type() instanceof StructType struct) || struct.size() != size) {
      return Constant.of(UninitializedOperations.NO_STRUCT);
    }
    return literals.add(struct);
  }

  private boolean tracksPixels() {
    return shadows.isTracked(AddressSpace.GLOBAL);
  }

  private void pixel(PixelAccess access) {
    if (tracksPixels()) {
      access.followWith(code);
    }
    // A read at integer coordinates has branched on them already.
    if (access.isWrite()
        || (access.isRead() && access.coordinates().getFirst().kind() == Kind.F32)) {
      if (combined(access.coordinates()) instanceof Register origin) {
        code.perform(OPERATIONS, "address", origin);
      }
    }
    for (int component = 0; access.isWrite() && component < access.colour().size(); component++) {
      if (shadows.of(access.colour().get(component)) instanceof Register origin) {
        code.perform(OPERATIONS, "paint", access.image(), Constant.of(component), origin);
      }
    }
  }

  private void atomic(Instruction.Atomic atomic) {
    require("address", atomic.pointer());
    long size = Operands.size(atomic);
    Operand given = combined(List.of(atomic.value(), atomic.expected()));
    Operand old = originAt(atomic.pointer(), size);
    if (atomic.op() != AtomicOp.LOAD) {
      Operand stored = atomic.op() == AtomicOp.EXCHANGE ? given : either(given, old);
      if (atomic.op() == AtomicOp.COMPARE_EXCHANGE && given instanceof Register) {
        // One that fails stores nothing, but an unset value may be why it failed.
        Operand kept = either(combined(List.of(atomic.expected())), old);
        stored = code.select(Operands.succeeds(code, atomic), stored, kept);
      }
      publish(atomic.pointer(), stored);
      mark(atomic.pointer(), size, stored);
    }
    set(atomic.target(), old);
  }

  private List<Operand> withShadows(List<Operand> values) {
    List<Operand> all = new ArrayList<>(values);
    values.forEach(value -> all.add(shadows.of(value)));
    return all;
  }

  private Constant origin(String name) {
    return Constant.of(origins.add(name, code.site().span()));
  }

  private void set(Register target, Operand origin) {
    if (shadows.of(target) instanceof Register shadow && !shadow.equals(origin)) {
      code.move(shadow, origin);
    }
  }

  /** The origin of the first of these values that is uninitialized, in any of its bytes. */
  private Operand combined(List<Operand> values) {
    Operand origin = INITIALIZED;
    boolean mayBePartial = false;
    for (Operand value : values) {
      origin = either(origin, shadows.of(value));
      mayBePartial |= shadows.mayBePartial(value);
    }
    return mayBePartial
        ? code.compute(Opcode.AND_I32, origin, Constant.of(UnsetValues.ORIGIN))
        : origin;
  }

  private Operand unlessAnySet(List<Operand> values) {
    if (values.stream().anyMatch(value -> shadows.of(value) instanceof Constant)) {
      return INITIALIZED;
    }
    Operand origin = shadows.of(values.getFirst());
    for (Operand value : values.subList(1, values.size())) {
      origin = code.select(shadows.of(value), origin, INITIALIZED);
    }
    return origin;
  }

  private Operand either(Operand first, Operand second) {
    if (first instanceof Constant) {
      return second;
    }
    return second instanceof Constant || second.equals(first)
        ? first
        : code.select(first, first, second);
  }

  private void require(String use, Operand value) {
    if (shadows.of(value) instanceof Register origin) {
      code.perform(OPERATIONS, use, origin);
    }
  }

  private void publish(Operand pointer, Operand origin) {
    if (origin instanceof Register) {
      code.perform(OPERATIONS, "publish", pointer, origin);
    }
  }

  private Operand originAt(Operand pointer, long size) {
    return code.invoke(OPERATIONS, "originAt", pointer, Constant.of(size));
  }

  private void mark(Operand pointer, long size, Operand origin) {
    code.perform(OPERATIONS, "mark", pointer, Constant.of(size), origin);
  }
}
