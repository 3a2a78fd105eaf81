package cldb.engine.jit.emit;

import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.JvmCode;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.runtime.GroupField;
import cldb.engine.jit.runtime.GroupMethod;
import cldb.engine.jit.runtime.Method;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.SwitchCase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a {@link Part} as the one method of a new class, block after block. Each operation pushes
 * its operands and stores its result, so the stack is empty between two; only a comparison is
 * joined to the branch or select that tests it. A jump to a block of another part returns that
 * block's number.
 */
public final class MethodWriter {
  private final CodeBuilder code;
  private final Part part;
  private final Locals locals;
  private final MemoryWriter memory;
  private final Map<Block, Label> labels = new LinkedHashMap<>();

  /** A comparison that is written by the branch or select after it, as part of its test. */
  private @Nullable Op deferred;

  private MethodWriter(CodeBuilder code, Part part) {
    this.code = code;
    this.part = part;
    this.locals = new Locals(code, part);
    this.memory = new MemoryWriter(code, locals);
  }

  public static Method define(Part part, String name) {
    return Method.define(name, code -> new MethodWriter(code, part).write());
  }

  private void write() {
    locals.writePrologue();
    List<Block> blocks = part.blocks();
    if (part.entries().size() > 1 || part.entries().getFirst() != blocks.getFirst()) {
      List<SwitchCase> cases = new ArrayList<>();
      part.entries().forEach(entry -> cases.add(SwitchCase.of(cases.size(), label(entry))));
      code.iload(Locals.FIRST_ARGUMENT_SLOT).lookupswitch(cases.getFirst().target(), cases);
    }
    for (int index = 0; index < blocks.size(); index++) {
      Block block = blocks.get(index);
      code.labelBinding(label(block));
      writeBlock(block, index + 1 < blocks.size() ? blocks.get(index + 1) : null);
    }
    Set<Block> own = Set.copyOf(blocks);
    labels.forEach(
        (block, label) -> {
          if (!own.contains(block)) {
            code.labelBinding(label);
            code.loadConstant(Objects.requireNonNull(part.elsewhere().get(block))).ireturn();
          }
        });
  }

  private Label label(Block block) {
    return labels.computeIfAbsent(block, _ -> code.newLabel());
  }

  private void writeBlock(Block block, @Nullable Block following) {
    List<Op> ops = block.ops;
    OpenWrite write = new OpenWrite();
    for (int at = 0; at < ops.size() - 1; at++) {
      Op op = ops.get(at);
      if (isTestOf(op, ops.get(at + 1))) {
        deferred = op;
        continue;
      }
      Register target = op.target();
      if (target != null) {
        locals.pushCell(target);
      }
      writeValue(op);
      if (target != null) {
        locals.store(target);
      }
      locals.finish(op);
      if (write.endsWith(op)) {
        memory.settle();
      }
    }
    writeExit(block, following);
    locals.finish(block.exit());
  }

  private boolean isTestOf(Op op, Op next) {
    return (next.action() == Action.Simple.BRANCH || next.action() == Action.Simple.SELECT)
        && op.action() instanceof Action.Compute compute
        && op.target() != null
        && next.operands().getFirst().equals(op.target())
        && locals.isReadOnce(op.target())
        && OpcodeWriter.isComparison(compute.opcode());
  }

  private void branchUnless(Operand condition, Label fails) {
    if (deferred == null) {
      locals.push(condition);
      code.ifeq(fails);
      return;
    }
    deferred.operands().forEach(locals::push);
    OpcodeWriter.branchUnless(code, ((Action.Compute) deferred.action()).opcode(), fails);
    locals.finish(deferred);
    deferred = null;
  }

  private void writeValue(Op op) {
    List<Operand> operands = op.operands();
    switch (op.action()) {
      case Action.Compute compute -> {
        operands.forEach(locals::push);
        OpcodeWriter.write(code, compute.opcode());
      }
      case Action.Simple simple -> writeSimple(simple, operands);
      case Action.Read read -> memory.read(read.cell(), operands);
      case Action.Write write -> memory.write(write.cell(), operands);
      case Action.Locate locate -> memory.locate(locate, operands);
      case Action.Invoke invoke -> {
        if (invoke.operation().isContextual()) {
          code.aload(Method.GROUP_SLOT);
        }
        operands.forEach(locals::push);
        JvmCode.invoke(code, invoke.operation());
      }
      case Action.Runtime runtime -> {
        code.aload(Method.GROUP_SLOT);
        operands.forEach(locals::push);
        runtime.method().invoke(code);
      }
      case Action.Touch touch -> memory.touch(touch, operands.getFirst());
      case Action.Keep keep -> {
        GroupField.KEPT_NEXT.load(code);
        code.loadConstant(keep.slot());
        locals.push(operands.getFirst());
        JvmCode.toBits(code, operands.getFirst().kind());
        code.lastore();
      }
      case Action.Primitive _ -> throw new IllegalStateException("only vector code lifts methods");
      case Action.Switch _ -> throw new IllegalStateException("a switch ends its block");
    }
  }

  private void writeSimple(Action.Simple action, List<Operand> operands) {
    switch (action) {
      case MOVE -> locals.push(operands.getFirst());
      case SELECT -> {
        Label otherwise = code.newLabel();
        Label end = code.newLabel();
        branchUnless(operands.getFirst(), otherwise);
        locals.push(operands.get(1));
        code.goto_(end).labelBinding(otherwise);
        locals.push(operands.get(2));
        code.labelBinding(end);
      }
      case POLL -> {
        // The branch is here, so that its profile is this loop's own.
        Label calm = code.newLabel();
        GroupMethod.IS_HALTING.invoke(code.aload(Method.GROUP_SLOT));
        code.ifeq(calm);
        if (operands.size() > 1) {
          writeSimple(Action.Simple.SET_LOCAL_X, operands.subList(1, 2));
        }
        code.aload(Method.GROUP_SLOT);
        locals.push(operands.getFirst());
        GroupMethod.HALTING.invoke(code);
        code.labelBinding(calm);
      }
      case HOOK_FAILED -> GroupMethod.HOOK_HAS_FAILED.invoke(code.aload(Method.GROUP_SLOT));
      case SET_LOCAL_X -> {
        code.aload(Method.GROUP_SLOT);
        locals.push(operands.getFirst());
        GroupField.LOCAL_X.store(code);
      }
      case JUMP, BRANCH, RETURN, BARRIER ->
          throw new IllegalStateException(action + " ends a block");
    }
  }

  private void writeExit(Block block, @Nullable Block following) {
    Op exit = block.exit();
    List<Block> successors = block.successors;
    if (exit.action() == Action.Simple.RETURN) {
      locals.push(exit.operands().getFirst());
      if (part.endsUnit()) {
        code.iconst_m1().ixor();
      }
      code.ireturn();
    } else if (exit.action() instanceof Action.Switch(List<Integer> keys)) {
      List<SwitchCase> cases = new ArrayList<>();
      keys.forEach(key -> cases.add(SwitchCase.of(key, label(successors.get(cases.size())))));
      cases.sort(Comparator.comparingInt(SwitchCase::caseValue));
      locals.push(exit.operands().getFirst());
      code.lookupswitch(label(successors.getLast()), cases);
    } else {
      if (exit.action() == Action.Simple.BRANCH) {
        branchUnless(exit.operands().getFirst(), label(successors.get(1)));
      }
      if (successors.getFirst() != following) {
        code.goto_(label(successors.getFirst()));
      }
    }
  }
}
