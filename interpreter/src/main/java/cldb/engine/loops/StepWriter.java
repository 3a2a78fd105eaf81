package cldb.engine.loops;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Operation;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.JvmCode;
import cldb.engine.exec.LinkedFunction;
import cldb.engine.exec.Window;
import cldb.engine.jit.emit.OpcodeWriter;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.RawMemory;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Writes the steps of a compiled loop that go on to the next one. */
final class StepWriter {
  private static final int CONTEXT = 1;
  private static final int BYTES_PER_ACCESS = 80;
  private static final int BYTES_PER_COMPONENT = 20;
  private static final ClassDesc GEOMETRY = JvmCode.describe(Geometry.class);
  private static final ClassDesc MEMORY = JvmCode.describe(RawMemory.class);
  private static final ClassDesc POINTERS = JvmCode.describe(Pointers.class);
  private static final ClassDesc WINDOW = JvmCode.describe(Window.class);
  private static final MethodTypeDesc TEST = MethodTypeDesc.ofDescriptor("(J)Z");

  final List<Window> windows = new ArrayList<>();
  private final CodeBuilder code;
  private final SlotLocals locals;
  private final GroupContext context;
  private final int address;
  private final int source;
  private final int window;

  StepWriter(CodeBuilder code, SlotLocals locals, GroupContext context) {
    this.code = code;
    this.locals = locals;
    this.context = context;
    this.address = code.allocateLocal(TypeKind.LONG);
    this.source = code.allocateLocal(TypeKind.LONG);
    this.window = code.allocateLocal(TypeKind.REFERENCE);
  }

  /**
   * False, with nothing written, for a step that only the interpreter can take.
   *
   * @param exit gives the place that leaves the step to the interpreter
   */
  boolean write(LinkedFunction in, Instruction instruction, Supplier<Label> exit) {
    switch (instruction) {
      case Instruction.Move move -> move(in, move.source(), move.target());
      case Instruction.Undefined unset -> move(in, unset.value(), unset.target());
      case Instruction.Compute compute -> compute(in, compute);
      case Instruction.Select select -> select(in, select);
      case Instruction.Invoke invoke when !invoke.operation().isContextual() -> invoke(in, invoke);
      case Instruction.Query query -> query(in, query);
      case Instruction.PointerAdd add -> {
        locals.push(in, add.base(), Kind.I64);
        locals.push(in, add.index(), Kind.I64);
        code.loadConstant(add.scale())
            .invokestatic(POINTERS, "add", MethodTypeDesc.ofDescriptor("(JJJ)J"));
        locals.pop(in, add.target(), Kind.I64);
      }
      case Instruction.Guard guard -> {
        locals.push(in, guard.failed(), Kind.I32);
        code.ifne(exit.get());
      }
      case Instruction.Load load -> load(in, load, exit.get());
      case Instruction.Store store -> store(in, store, exit.get());
      case Instruction.Copy copy -> copy(in, copy, exit.get());
      case Instruction.Clear clear -> {
        locals.push(in, clear.variable().pointer(), Kind.I64);
        locate(clear.variable().size(), 1, true, exit.get());
        code.lload(address)
            .loadConstant(clear.variable().size())
            .loadConstant(clear.fill())
            .invokestatic(MEMORY, "fill", MethodTypeDesc.ofDescriptor("(JJB)V"));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void move(LinkedFunction in, Operand from, Register to) {
    locals.push(in, from, to.kind());
    locals.pop(in, to, to.kind());
  }

  private void compute(LinkedFunction in, Instruction.Compute compute) {
    Opcode opcode = compute.opcode();
    locals.push(in, compute.left(), opcode.left());
    if (!opcode.isUnary()) {
      locals.push(in, compute.right(), opcode.right());
    }
    OpcodeWriter.write(code, opcode);
    locals.pop(in, compute.target(), opcode.result());
  }

  private void select(LinkedFunction in, Instruction.Select select) {
    Kind kind = select.target().kind();
    locals.push(in, select.condition(), Kind.I32);
    // A register's first use makes its local, which a builder's own blocks do not allow.
    Label otherwise = code.newLabel();
    Label chosen = code.newLabel();
    code.ifeq(otherwise);
    locals.push(in, select.ifTrue(), kind);
    code.goto_(chosen).labelBinding(otherwise);
    locals.push(in, select.ifFalse(), kind);
    code.labelBinding(chosen);
    locals.pop(in, select.target(), kind);
  }

  /** A pure operation with no result does nothing. */
  private void invoke(LinkedFunction in, Instruction.Invoke invoke) {
    Operation operation = invoke.operation();
    Register target = invoke.target();
    Kind result = operation.result();
    if (target != null && result != null) {
      for (int i = 0; i < invoke.arguments().size(); i++) {
        locals.push(in, invoke.arguments().get(i), operation.parameters().get(i));
      }
      JvmCode.invoke(code, operation);
      locals.pop(in, target, result);
    }
  }

  private void query(LinkedFunction in, Instruction.Query query) {
    code.aload(CONTEXT).getstatic(GEOMETRY, query.geometry().name(), GEOMETRY);
    locals.push(in, query.dimension(), Kind.I32);
    code.invokevirtual(
        JvmCode.describe(GroupContext.class),
        "query",
        MethodTypeDesc.of(CD_long, GEOMETRY, CD_int));
    locals.pop(in, query.target(), Kind.I64);
  }

  private void load(LinkedFunction in, Instruction.Load load, Label exit) {
    Cell cell = load.cell();
    int components = load.targets().size();
    pushPointer(in, load.pointer(), load.offset());
    locate((long) cell.size() * components, load.alignment(), false, exit);
    for (int component = 0; component < components; component++) {
      pushComponent(cell, component);
      code.invokestatic(MEMORY, "get" + word(cell), MethodTypeDesc.of(typeOf(cell), CD_long));
      if (cell == Cell.U8 || cell == Cell.U16) {
        code.loadConstant((1 << cell.size() * Byte.SIZE) - 1).iand();
      }
      locals.pop(in, load.targets().get(component), bitsOf(cell));
    }
  }

  private void store(LinkedFunction in, Instruction.Store store, Label exit) {
    Cell cell = store.cell();
    int components = store.values().size();
    pushPointer(in, store.pointer(), store.offset());
    locate((long) cell.size() * components, store.alignment(), true, exit);
    for (int component = 0; component < components; component++) {
      pushComponent(cell, component);
      locals.push(in, store.values().get(component), bitsOf(cell));
      code.invokestatic(
          MEMORY, "put" + word(cell), MethodTypeDesc.of(CD_void, CD_long, typeOf(cell)));
    }
  }

  private void copy(LinkedFunction in, Instruction.Copy copy, Label exit) {
    locals.push(in, copy.source(), Kind.I64);
    locate(copy.size(), copy.alignment(), false, exit);
    code.lload(address).lstore(source);
    locals.push(in, copy.destination(), Kind.I64);
    locate(copy.size(), copy.alignment(), true, exit);
    code.lload(source)
        .lload(address)
        .loadConstant(copy.size())
        .invokestatic(MEMORY, "copy", MethodTypeDesc.ofDescriptor("(JJJ)V"));
  }

  private void pushPointer(LinkedFunction in, Operand pointer, long offset) {
    locals.push(in, pointer, Kind.I64);
    if (offset != 0) {
      code.loadConstant(offset).invokestatic(POINTERS, "add", MethodTypeDesc.ofDescriptor("(JJ)J"));
    }
  }

  /** Turns the pointer on the stack into {@link #address}. */
  private void locate(long size, int alignment, boolean isWrite, Label exit) {
    locals.bytes += BYTES_PER_ACCESS;
    code.lstore(address)
        .aload(0)
        .getfield(JvmCode.describe(LoopCode.class), "windows", WINDOW.arrayType())
        .loadConstant(windows.size())
        .aaload()
        .astore(window);
    // The branch is the loop's own, so that HotSpot drops it, and with it a call that costs
    // registers, wherever an access keeps to one allocation.
    Label held = code.newLabel();
    withWindow().invokevirtual(WINDOW, "holds", TEST).ifne(held);
    withWindow().invokevirtual(WINDOW, "open", TEST).ifeq(exit).labelBinding(held);
    withWindow()
        .loadConstant(alignment)
        .invokevirtual(WINDOW, "isAligned", MethodTypeDesc.ofDescriptor("(JI)Z"))
        .ifeq(exit);
    withWindow()
        .invokevirtual(WINDOW, isWrite ? "toWrite" : "toRead", MethodTypeDesc.of(CD_long, CD_long))
        .lstore(address);
    windows.add(new Window(context, size, isWrite));
  }

  private CodeBuilder withWindow() {
    return code.aload(window).lload(address);
  }

  private void pushComponent(Cell cell, int component) {
    locals.bytes += BYTES_PER_COMPONENT;
    code.lload(address).loadConstant((long) component * cell.size()).ladd();
  }

  private static Kind bitsOf(Cell cell) {
    return cell.size() == Long.BYTES ? Kind.I64 : Kind.I32;
  }

  private static String word(Cell cell) {
    return switch (cell) {
      case I8, U8 -> "Byte";
      case I16, U16 -> "Short";
      case I32, F32 -> "Int";
      case I64, F64 -> "Long";
    };
  }

  private static ClassDesc typeOf(Cell cell) {
    return TypeKind.valueOf(word(cell).toUpperCase(Locale.ROOT)).upperBound();
  }
}
