package cldb.engine.jit.runtime;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.MethodTypeDesc;

/**
 * The methods of a {@link CompiledGroup} that generated code calls. The JVM looks for one only when
 * a kernel first comes to its call, so a test finds them all.
 */
public enum GroupMethod {
  STAND_AT("standAt", "(I)V"),
  WAIT_AT("waitAt", "(I)V"),
  FENCE("fence", "()V"),
  GUARD_FAILED("guardFailed", "(I)V"),
  HOOK("hook", "(IJ)V"),
  HOOK_HAS_FAILED("hookHasFailed", "()I"),
  QUERY("query", "(II)J"),
  ADDRESS_OF("addressOf", "(J)J"),
  LIMIT("limit", "(JJII)J"),
  LOCATE("locate", "(JI)J"),
  SETTLE("settle", "()V"),
  TOUCH("touch", "(JJZ)V"),
  TOUCH_ROW("touchRow", "(JJJI)V"),
  JOURNAL_ROW("journalRow", "(IJJJ)I"),
  COPY("copy", "(IJJ)V"),
  CLEAR("clear", "(JJI)V"),
  ATOMIC_ADD("atomicAdd", "(JI)I"),
  ATOMIC_I32("atomic", "(IJII)I"),
  ATOMIC_I64("atomic", "(IJJJ)J"),
  NOTE_NEXT_REGION("noteNextRegion", "(II)V"),
  RUN_UNIT("runUnit", "(I)I"),
  CALL("call", "(II)V"),
  SEND("send", "(IJ)V"),
  RECEIVE("receive", "(I)J"),
  IS_HALTING("isHalting", "()Z"),
  HALTING("halting", "(I)V");

  final String javaName;
  final String descriptor;

  GroupMethod(String javaName, String descriptor) {
    this.javaName = javaName;
    this.descriptor = descriptor;
  }

  /** The group and the arguments must be on the stack. */
  public void invoke(CodeBuilder code) {
    code.invokevirtual(Method.GROUP, javaName, MethodTypeDesc.ofDescriptor(descriptor));
  }
}
