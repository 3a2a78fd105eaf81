package cldb.engine.jit.emit;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.JvmCode;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Input;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.runtime.GroupField;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ConstantDesc;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Keeps one method's registers in JVM locals, or in the group's arrays when other parts need them.
 * Those that live inside one block share locals, because every branch records all that exist.
 */
final class Locals {

  static final int FIRST_ARGUMENT_SLOT = 2;

  private final CodeBuilder code;
  private final Part part;
  private final Map<Register, Usage> usages = new LinkedHashMap<>();
  private final Map<Kind, Deque<Integer>> free = new EnumMap<>(Kind.class);
  private final Map<Kind, Integer> arrays = new HashMap<>();

  private static final class Usage {
    final Block block;
    boolean lasting;
    int reads;
    int mentionsLeft;
    int slot = -1;

    Usage(Block block) {
      this.block = block;
    }
  }

  Locals(CodeBuilder code, Part part) {
    this.code = code;
    this.part = part;
    for (Block block : part.blocks()) {
      for (Op op : block.ops) {
        for (Operand operand : op.operands()) {
          if (operand instanceof Register register) {
            mention(register, block, true);
          }
        }
        if (op.target() != null) {
          mention(op.target(), block, false);
        }
      }
    }
  }

  private void mention(Register register, Block block, boolean isRead) {
    Usage usage = usages.get(register);
    if (usage == null) {
      usage = new Usage(block);
      usage.lasting = isRead || part.shared().containsKey(register);
      usages.put(register, usage);
    }
    usage.lasting |= usage.block != block;
    usage.reads += isRead ? 1 : 0;
    usage.mentionsLeft++;
  }

  private static TypeKind typeOf(Kind kind) {
    return TypeKind.from(kind.javaType());
  }

  /** Loads the inputs. The other locals start at zero, so that the verifier needs no proof. */
  void writePrologue() {
    usages.forEach(
        (register, usage) -> {
          Kind kind = register.kind();
          if (part.shared().containsKey(register)) {
            arrays.computeIfAbsent(kind, this::loadArray);
          } else if (usage.lasting) {
            usage.slot = code.allocateLocal(typeOf(kind));
            Input input = part.unit().inputs.get(register);
            if (input == null) {
              push(Constant.zero(kind));
            } else {
              load(input, kind);
            }
            code.storeLocal(typeOf(kind), usage.slot);
          }
        });
  }

  private int loadArray(Kind kind) {
    int slot = code.allocateLocal(TypeKind.REFERENCE);
    GroupField.shared(kind).load(code);
    code.astore(slot);
    return slot;
  }

  private void load(Input input, Kind kind) {
    if (input instanceof Input.Field field) {
      field.field().load(code);
    } else if (input instanceof Input.Invariant invariant) {
      loadBits(GroupField.INVARIANTS, invariant.slot(), kind);
    } else if (input instanceof Input.Kept kept) {
      loadBits(GroupField.KEPT, kept.slot(), kind);
    } else {
      code.iload(FIRST_ARGUMENT_SLOT + ((Input.Argument) input).index());
    }
  }

  private void loadBits(GroupField array, int slot, Kind kind) {
    array.load(code);
    code.loadConstant(slot).laload();
    JvmCode.fromBits(code, kind);
  }

  private Usage usage(Register register) {
    return Objects.requireNonNull(usages.get(register));
  }

  /** Whether one operation of the block that assigns a register is all that reads it. */
  boolean isReadOnce(Register register) {
    return !usage(register).lasting && usage(register).reads == 1;
  }

  void push(Operand operand) {
    if (operand instanceof Register register) {
      if (pushCell(register)) {
        code.arrayLoad(typeOf(register.kind()));
      } else {
        code.loadLocal(typeOf(register.kind()), usage(register).slot);
      }
    } else if (operand instanceof Constant constant) {
      if (Double.isNaN(constant.value().doubleValue())) {
        // The constant pool would lose its payload.
        code.loadConstant(constant.bits());
        JvmCode.fromBits(code, constant.kind());
      } else {
        code.loadConstant((ConstantDesc) constant.value());
      }
    }
  }

  /** Comes before the value of a {@link #store}. Tells whether the register is in an array. */
  boolean pushCell(Register register) {
    Integer cell = part.shared().get(register);
    if (cell != null) {
      code.aload(Objects.requireNonNull(arrays.get(register.kind()))).loadConstant(cell);
    }
    return cell != null;
  }

  void store(Register register) {
    TypeKind type = typeOf(register.kind());
    if (part.shared().containsKey(register)) {
      code.arrayStore(type);
      return;
    }
    Usage usage = usage(register);
    if (usage.slot < 0) {
      Deque<Integer> spare = spare(register.kind());
      usage.slot = spare.isEmpty() ? code.allocateLocal(type) : spare.pop();
    }
    code.storeLocal(type, usage.slot);
  }

  private Deque<Integer> spare(Kind kind) {
    return free.computeIfAbsent(kind, _ -> new ArrayDeque<>());
  }

  /** Frees the locals that nothing after this operation mentions. */
  void finish(Op op) {
    for (Operand operand : op.operands()) {
      if (operand instanceof Register register) {
        release(register);
      }
    }
    if (op.target() != null) {
      release(op.target());
    }
  }

  private void release(Register register) {
    Usage usage = usage(register);
    if (--usage.mentionsLeft == 0 && !usage.lasting && usage.slot >= 0) {
      spare(register.kind()).push(usage.slot);
    }
  }
}
