package cldb.engine.jit.emit;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.exec.JvmCode;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.runtime.GroupField;
import cldb.engine.jit.runtime.GroupMethod;
import cldb.engine.jit.runtime.Method;
import cldb.engine.memory.Journal;
import cldb.engine.memory.Pointers;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import jdk.internal.misc.Unsafe;

/**
 * Writes raw accesses, and the tests before them. They name Unsafe itself, because HotSpot stops
 * inlining other methods once a caller is large.
 */
final class MemoryWriter {
  private static final ClassDesc UNSAFE = JvmCode.describe(Unsafe.class);
  private static final MethodTypeDesc POINTER_ADD =
      MethodTypeDesc.of(CD_long, CD_long, CD_long, CD_long);

  private final CodeBuilder code;
  private final Locals locals;

  /** The local that tells whether the latest write took the slow path. HotSpot folds it away. */
  private final int wasSlow;

  MemoryWriter(CodeBuilder code, Locals locals) {
    this.code = code;
    this.locals = locals;
    this.wasSlow = code.allocateLocal(TypeKind.INT);
  }

  void read(Cell cell, List<Operand> operands) {
    pushAddress(operands);
    invokeGet(cell);
    if (cell == Cell.U8) {
      code.loadConstant(0xFF).iand();
    }
  }

  void write(Cell cell, List<Operand> operands) {
    pushAddress(operands);
    locals.push(operands.get(2));
    ClassDesc type = JvmCode.describe(typeOf(cell));
    code.invokevirtual(
        UNSAFE, name("put", cell), MethodTypeDesc.of(CD_void, CD_Object, CD_long, type));
  }

  private void invokeGet(Cell cell) {
    ClassDesc type = JvmCode.describe(typeOf(cell));
    code.invokevirtual(UNSAFE, name("get", cell), MethodTypeDesc.of(type, CD_Object, CD_long));
  }

  private void pushUnsafe() {
    GroupField.UNSAFE.load(code);
    code.aconst_null();
  }

  private void pushAddress(List<Operand> operands) {
    pushUnsafe();
    pushSum(operands.get(0), operands.get(1));
  }

  private void pushSum(Operand first, Operand second) {
    locals.push(first);
    if (!(second instanceof Constant constant && constant.bits() == 0)) {
      locals.push(second);
      code.ladd();
    }
  }

  private static Class<?> typeOf(Cell cell) {
    return switch (cell) {
      case I8, U8 -> byte.class;
      case I16 -> short.class;
      case U16 -> char.class;
      case I32, I64, F32, F64 -> cell.kind().javaType();
    };
  }

  private static String name(String verb, Cell cell) {
    String type = typeOf(cell).getName();
    return new StringBuilder(verb)
        .append(Character.toUpperCase(type.charAt(0)))
        .append(type, 1, type.length())
        .toString();
  }

  void locate(Action.Locate locate, List<Operand> operands) {
    Label slow = code.newLabel();
    Label done = code.newLabel();
    boolean settles = OpenWrite.beginsAt(locate);
    if (settles) {
      code.iconst_0().istore(wasSlow);
    }
    locals.push(operands.get(Action.Locate.TESTED));
    locals.push(operands.get(Action.Locate.LIMIT));
    OpcodeWriter.compareUnsigned(code, Kind.I64);
    code.ifge(slow);
    if (locate.journals()) {
      testPage(operands, 0, slow);
      if (locate.access().size() > locate.access().alignment()) {
        testPage(operands, locate.access().size() - 1, slow);
      }
    }
    pushSum(operands.get(Action.Locate.BASE), operands.get(Action.Locate.OFFSET));
    int next = operands.size() - locate.scales().size() - 1;
    code.goto_(done).labelBinding(slow).aload(Method.GROUP_SLOT);
    locals.push(operands.get(next++));
    for (long scale : locate.scales()) {
      locals.push(operands.get(next++));
      code.loadConstant(scale).invokestatic(JvmCode.describe(Pointers.class), "add", POINTER_ADD);
    }
    GroupMethod.LOCATE.invoke(code.loadConstant(locate.place()));
    if (settles) {
      code.iconst_1().istore(wasSlow);
    }
    code.labelBinding(done);
  }

  /** Comes after the last component of an {@link OpenWrite}. */
  void settle() {
    Label done = code.newLabel();
    code.iload(wasSlow).ifeq(done);
    GroupMethod.SETTLE.invoke(code.aload(Method.GROUP_SLOT));
    code.labelBinding(done);
  }

  void touch(Action.Touch touch, Operand address) {
    code.aload(Method.GROUP_SLOT);
    locals.push(address);
    code.loadConstant(touch.access().size()).loadConstant(touch.access().isWrite() ? 1 : 0);
    GroupMethod.TOUCH.invoke(code);
  }

  private void testPage(List<Operand> operands, long displacement, Label unsaved) {
    pushUnsafe();
    pushSum(operands.get(Action.Locate.OFFSET), operands.get(Action.Locate.OFFSET_IN_ROOT));
    if (displacement != 0) {
      code.loadConstant(displacement).ladd();
    }
    code.loadConstant(Journal.PAGE_BITS).lushr();
    locals.push(operands.get(Action.Locate.PAGE_STATES));
    code.ladd();
    invokeGet(Cell.I8);
    code.ifle(unsaved);
  }
}
