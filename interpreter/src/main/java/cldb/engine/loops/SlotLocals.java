package cldb.engine.loops;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.JvmCode;
import cldb.engine.exec.LinkedCode;
import cldb.engine.exec.LinkedFunction;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps registers in JVM locals. Those with a slot of their own are loaded when the code is entered
 * and stored when it leaves. Temporaries share slots, so they are stored only where a run of steps
 * is cut short, and loaded where it is taken up again.
 */
final class SlotLocals {
  static final int SLOTS = 2;

  private static final int BYTES_PER_USE = 6;
  private static final int BYTES_PER_TRANSFER = 13;

  private final CodeBuilder code;
  private final LinkedCode kernel;
  private final Map<Name, Local> locals = new LinkedHashMap<>();
  private final Set<Local> written = new LinkedHashSet<>();

  /** By slot, the temporaries that the present run of steps has set. */
  private final Map<Integer, Local> temporaries = new HashMap<>();

  /** No less than what it has written and will write for entering and leaving. */
  int bytes;

  private record Name(LinkedFunction function, Register register) {}

  private enum Life {
    LASTING,
    TEMPORARY,
    /** It has no slot in the work-item. */
    IN_CONDITION
  }

  private record Local(int number, Kind kind, int slot, Life life) {}

  SlotLocals(CodeBuilder code, LinkedCode kernel) {
    this.code = code;
    this.kernel = kernel;
  }

  void beginRun() {
    temporaries.clear();
  }

  /** Pushes an operand's bits as the kind that is wanted. */
  void push(LinkedFunction function, Operand operand, Kind wanted) {
    bytes += BYTES_PER_USE;
    if (operand instanceof Register register) {
      Local local = local(function, register);
      if (local.life == Life.TEMPORARY && !local.equals(temporaries.get(local.slot))) {
        loadSlot(local);
      } else {
        code.loadLocal(typeOf(local.kind), local.number);
      }
      convert(local.kind, wanted);
    } else {
      pushBits(((Constant) operand).bits(), wanted);
    }
  }

  /** By its bits, since the constant pool does not tell one NaN from another. */
  private void pushBits(long bits, Kind kind) {
    code.loadConstant(bits);
    JvmCode.fromBits(code, kind);
  }

  void pop(LinkedFunction function, Register target, Kind given) {
    bytes += BYTES_PER_USE;
    Local local = local(function, target);
    convert(given, local.kind);
    code.storeLocal(typeOf(local.kind), local.number);
    switch (local.life) {
      case LASTING -> written.add(local);
      case TEMPORARY -> temporaries.put(local.slot, local);
      case IN_CONDITION -> {}
    }
  }

  private void convert(Kind from, Kind to) {
    if (from != to) {
      JvmCode.toBits(code, from);
      JvmCode.fromBits(code, to);
    }
  }

  /** Gives what writes the stores of the temporaries that are set now. */
  Runnable savingTemporaries() {
    List<Local> set = List.copyOf(temporaries.values());
    bytes += set.size() * BYTES_PER_TRANSFER;
    return () -> set.forEach(this::storeSlot);
  }

  void writeEntering() {
    for (Local local : locals.values()) {
      if (local.life == Life.LASTING) {
        loadSlot(local);
      } else if (local.life == Life.IN_CONDITION) {
        pushBits(0, local.kind);
      } else {
        continue;
      }
      code.storeLocal(typeOf(local.kind), local.number);
    }
  }

  void writeLeaving() {
    written.forEach(this::storeSlot);
  }

  private void loadSlot(Local local) {
    code.aload(SLOTS).loadConstant(local.slot).laload();
    JvmCode.fromBits(code, local.kind);
  }

  private void storeSlot(Local local) {
    code.aload(SLOTS).loadConstant(local.slot).loadLocal(typeOf(local.kind), local.number);
    JvmCode.toBits(code, local.kind);
    code.lastore();
  }

  private Local local(LinkedFunction function, Register register) {
    return locals.computeIfAbsent(
        new Name(function, register),
        _ -> {
          int slot = function.slot(register.index());
          Life life =
              !kernel.holds(function)
                  ? Life.IN_CONDITION
                  : function.isLasting(slot) ? Life.LASTING : Life.TEMPORARY;
          bytes += life == Life.TEMPORARY ? 0 : 2 * BYTES_PER_TRANSFER;
          return new Local(
              code.allocateLocal(typeOf(register.kind())), register.kind(), slot, life);
        });
  }

  private static TypeKind typeOf(Kind kind) {
    return TypeKind.from(kind.javaType());
  }
}
