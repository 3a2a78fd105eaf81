package cldb.engine.jit.emit;

import static java.lang.classfile.Opcode.D2F;
import static java.lang.classfile.Opcode.D2I;
import static java.lang.classfile.Opcode.D2L;
import static java.lang.classfile.Opcode.F2D;
import static java.lang.classfile.Opcode.F2I;
import static java.lang.classfile.Opcode.F2L;
import static java.lang.classfile.Opcode.I2B;
import static java.lang.classfile.Opcode.I2C;
import static java.lang.classfile.Opcode.I2D;
import static java.lang.classfile.Opcode.I2F;
import static java.lang.classfile.Opcode.I2L;
import static java.lang.classfile.Opcode.I2S;
import static java.lang.classfile.Opcode.L2D;
import static java.lang.classfile.Opcode.L2F;
import static java.lang.classfile.Opcode.L2I;

import cldb.engine.bytecode.Division;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.exec.JvmCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Set;

/** Writes each opcode as the JVM instruction that {@link Opcode#apply} itself compiles to. */
public final class OpcodeWriter {
  private static final Set<String> COMPARISONS = Set.of("EQ", "NE", "LT", "LE", "ULT", "ULE");

  private OpcodeWriter() {}

  static boolean isComparison(Opcode opcode) {
    return COMPARISONS.contains(opcode.family());
  }

  /** The operands are on the stack. */
  public static void write(CodeBuilder code, Opcode opcode) {
    switch (opcode) {
      case DIV_I32, DIV_I64 -> call(code, Division.class, "divide", opcode);
      case REM_I32, REM_I64 -> call(code, Division.class, "remainder", opcode);
      case UDIV_I32, UDIV_I64 -> call(code, Division.class, "divideUnsigned", opcode);
      case UREM_I32, UREM_I64 -> call(code, Division.class, "remainderUnsigned", opcode);
      case F32_TO_BITS -> call(code, Float.class, "floatToRawIntBits", opcode);
      case F32_FROM_BITS -> call(code, Float.class, "intBitsToFloat", opcode);
      case F64_TO_BITS -> call(code, Double.class, "doubleToRawLongBits", opcode);
      case F64_FROM_BITS -> call(code, Double.class, "longBitsToDouble", opcode);
      case ZERO_EXTEND_8 -> code.loadConstant(0xFF).iand();
      case U32_TO_I64 -> code.i2l().loadConstant(0xFFFF_FFFFL).land();
      case SIGN_EXTEND_8 -> code.with(ConvertInstruction.of(I2B));
      case SIGN_EXTEND_16 -> code.with(ConvertInstruction.of(I2S));
      case ZERO_EXTEND_16 -> code.with(ConvertInstruction.of(I2C));
      case I32_TO_I64 -> code.with(ConvertInstruction.of(I2L));
      case I64_TO_I32 -> code.with(ConvertInstruction.of(L2I));
      case I32_TO_F32 -> code.with(ConvertInstruction.of(I2F));
      case I32_TO_F64 -> code.with(ConvertInstruction.of(I2D));
      case I64_TO_F32 -> code.with(ConvertInstruction.of(L2F));
      case I64_TO_F64 -> code.with(ConvertInstruction.of(L2D));
      case F32_TO_I32 -> code.with(ConvertInstruction.of(F2I));
      case F32_TO_I64 -> code.with(ConvertInstruction.of(F2L));
      case F32_TO_F64 -> code.with(ConvertInstruction.of(F2D));
      case F64_TO_I32 -> code.with(ConvertInstruction.of(D2I));
      case F64_TO_I64 -> code.with(ConvertInstruction.of(D2L));
      case F64_TO_F32 -> code.with(ConvertInstruction.of(D2F));
      default -> {
        if (isComparison(opcode)) {
          writeTruth(code, opcode);
        } else {
          // ADD_F32 is FADD, and so on for the rest.
          String name =
              String.valueOf("ILFD".charAt(opcode.left().ordinal())).concat(opcode.family());
          code.with(OperatorInstruction.of(java.lang.classfile.Opcode.valueOf(name)));
        }
      }
    }
  }

  private static void writeTruth(CodeBuilder code, Opcode comparison) {
    Label fails = code.newLabel();
    Label end = code.newLabel();
    branchUnless(code, comparison, fails);
    code.iconst_1().goto_(end).labelBinding(fails).iconst_0().labelBinding(end);
  }

  /** Compares the two values on the stack. */
  static void branchUnless(CodeBuilder code, Opcode comparison, Label fails) {
    String family = comparison.family();
    Kind kind = comparison.left();
    boolean unsigned = family.startsWith("U");
    if (unsigned) {
      compareUnsigned(code, kind);
    } else if (kind == Kind.I64) {
      code.lcmp();
    } else if (kind == Kind.F32) {
      code.fcmpg();
    } else if (kind == Kind.F64) {
      code.dcmpg();
    }
    String opposite =
        switch (family) {
          case "EQ" -> "NE";
          case "NE" -> "EQ";
          case "LT", "ULT" -> "GE";
          default -> "GT";
        };
    String prefix = kind == Kind.I32 && !unsigned ? "IF_ICMP" : "IF";
    code.branch(java.lang.classfile.Opcode.valueOf(prefix.concat(opposite)), fails);
  }

  static void compareUnsigned(CodeBuilder code, Kind kind) {
    ClassDesc operand = JvmCode.describe(kind.javaType());
    code.invokestatic(
        JvmCode.describe(kind == Kind.I32 ? Integer.class : Long.class),
        "compareUnsigned",
        MethodTypeDesc.of(JvmCode.describe(int.class), operand, operand));
  }

  private static void call(CodeBuilder code, Class<?> owner, String name, Opcode opcode) {
    ClassDesc result = JvmCode.describe(opcode.result().javaType());
    ClassDesc operand = JvmCode.describe(opcode.left().javaType());
    code.invokestatic(
        JvmCode.describe(owner),
        name,
        opcode.isUnary()
            ? MethodTypeDesc.of(result, operand)
            : MethodTypeDesc.of(result, operand, operand));
  }
}
