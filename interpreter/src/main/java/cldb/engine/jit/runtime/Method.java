package cldb.engine.jit.runtime;

import static java.lang.constant.ConstantDescs.CD_int;

import cldb.engine.exec.JvmCode;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;

/** One generated JVM method. Each is a hidden class of its own, which goes when its kernel does. */
public abstract class Method {
  /**
   * A jump to another part of a unit is its method's number above these bits, and the entry's in
   * them. They must hold as many blocks as fit in one part when each is a bare jump.
   */
  public static final int ENTRY_BITS = 11;

  /** The local that holds the group. */
  public static final int GROUP_SLOT = 1;

  static final ClassDesc GROUP = JvmCode.describe(CompiledGroup.class);

  private static final MethodTypeDesc RUN = MethodTypeDesc.of(CD_int, GROUP, CD_int, CD_int);

  /**
   * Its class lies in this package, and so can reach into the group. The name shows in profiles.
   */
  public static Method define(String name, Consumer<CodeBuilder> body) {
    return JvmCode.instantiate(
        MethodHandles.lookup(), Method.class, name.replaceAll("\\W", "_"), "run", RUN, body);
  }

  /** The arguments are the bounds of a row, or the entry for a part of a unit. */
  abstract int run(CompiledGroup group, int first, int second);
}
