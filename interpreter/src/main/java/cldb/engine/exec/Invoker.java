package cldb.engine.exec;

import static java.lang.constant.ConstantDescs.CD_long;

import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operation;
import cldb.engine.bytecode.WorkItemContext;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets the interpreter call an {@link Operation} on slots. A class of a dozen instructions is both
 * quicker to make and quicker to call than a chain of method handles.
 */
public abstract class Invoker {
  private static final Map<Operation, Invoker> MADE = new ConcurrentHashMap<>();

  /** Gives the result's bits; zero for a void operation. */
  abstract long call(WorkItemContext context, long[] slots, int[] arguments);

  /** The result's bits for the bits of the arguments. */
  public static long evaluate(Operation operation, WorkItemContext context, long[] arguments) {
    int[] slots = new int[arguments.length];
    Arrays.setAll(slots, slot -> slot);
    return of(operation).call(context, arguments, slots);
  }

  static Invoker of(Operation operation) {
    return MADE.computeIfAbsent(operation, Invoker::make);
  }

  private static Invoker make(Operation operation) {
    MethodTypeDesc call =
        MethodTypeDesc.of(
            CD_long,
            JvmCode.describe(WorkItemContext.class),
            JvmCode.describe(long[].class),
            JvmCode.describe(int[].class));
    return JvmCode.instantiate(
        MethodHandles.lookup(),
        Invoker.class,
        operation.toString(),
        "call",
        call,
        code -> emitCall(code, operation));
  }

  private static void emitCall(CodeBuilder code, Operation operation) {
    if (operation.isContextual()) {
      code.aload(1);
    }
    for (int i = 0; i < operation.parameters().size(); i++) {
      code.aload(2).aload(3).loadConstant(i).iaload().laload();
      JvmCode.fromBits(code, operation.parameters().get(i));
    }
    JvmCode.invoke(code, operation);
    Kind result = operation.result();
    if (result == null) {
      code.lconst_0();
    } else {
      JvmCode.toBits(code, result);
    }
    code.lreturn();
  }
}
