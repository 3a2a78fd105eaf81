package cldb.engine.jit.runtime;

import cldb.engine.bytecode.Kind;
import cldb.engine.exec.JvmCode;
import java.lang.classfile.CodeBuilder;
import jdk.internal.misc.Unsafe;

/**
 * The fields of a {@link CompiledGroup} that generated code uses; a test finds them all. Those up
 * to {@link #PARKING_BASE} also lie in a {@link VectorFrame}, in this order.
 */
public enum GroupField {
  LOCAL_X("localX", int.class),
  LOCAL_Y("localY", int.class),
  LOCAL_Z("localZ", int.class),
  /** The place in the group of the row's first work-item. */
  ROW_START("rowStart", int.class),
  SIZE_X("sizeX", int.class),
  SIZE_Y("sizeY", int.class),
  SIZE_Z("sizeZ", int.class),
  GROUP_X("groupX", long.class),
  GROUP_Y("groupY", long.class),
  GROUP_Z("groupZ", long.class),
  FIRST_X("firstX", long.class),
  FIRST_Y("firstY", long.class),
  FIRST_Z("firstZ", long.class),
  PARKING_BASE("parkingBase", long.class),
  REGION("region", int.class),
  INVARIANTS("invariants", long[].class),
  KEPT("kept", long[].class),
  KEPT_NEXT("keptNext", long[].class),
  SHARED_I32("sharedI32", int[].class),
  SHARED_I64("sharedI64", long[].class),
  SHARED_F32("sharedF32", float[].class),
  SHARED_F64("sharedF64", double[].class),
  UNSAFE("UNSAFE", Unsafe.class);

  final String javaName;
  final Class<?> type;

  GroupField(String javaName, Class<?> type) {
    this.javaName = javaName;
    this.type = type;
  }

  /** From a field for x, the one for a dimension. */
  public GroupField inDimension(int dimension) {
    return values()[ordinal() + dimension];
  }

  /** Of a field that holds a number. */
  public Kind kind() {
    return type == int.class ? Kind.I32 : Kind.I64;
  }

  public static GroupField shared(Kind kind) {
    return switch (kind) {
      case I32 -> SHARED_I32;
      case I64 -> SHARED_I64;
      case F32 -> SHARED_F32;
      case F64 -> SHARED_F64;
    };
  }

  /** Pushes its value, in the code of a {@link Method}. */
  public void load(CodeBuilder code) {
    if (this == UNSAFE) {
      code.getstatic(Method.GROUP, javaName, JvmCode.describe(type));
    } else {
      code.aload(Method.GROUP_SLOT).getfield(Method.GROUP, javaName, JvmCode.describe(type));
    }
  }

  /** The group and the value must be on the stack. */
  public void store(CodeBuilder code) {
    code.putfield(Method.GROUP, javaName, JvmCode.describe(type));
  }
}
