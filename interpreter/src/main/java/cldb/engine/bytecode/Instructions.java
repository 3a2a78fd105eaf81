package cldb.engine.bytecode;

import cldb.engine.bytecode.Instruction.Atomic;
import cldb.engine.bytecode.Instruction.Barrier;
import cldb.engine.bytecode.Instruction.Branch;
import cldb.engine.bytecode.Instruction.Call;
import cldb.engine.bytecode.Instruction.Clear;
import cldb.engine.bytecode.Instruction.Compute;
import cldb.engine.bytecode.Instruction.Copy;
import cldb.engine.bytecode.Instruction.Fence;
import cldb.engine.bytecode.Instruction.Guard;
import cldb.engine.bytecode.Instruction.Invoke;
import cldb.engine.bytecode.Instruction.Jump;
import cldb.engine.bytecode.Instruction.Load;
import cldb.engine.bytecode.Instruction.Move;
import cldb.engine.bytecode.Instruction.PointerAdd;
import cldb.engine.bytecode.Instruction.Query;
import cldb.engine.bytecode.Instruction.Return;
import cldb.engine.bytecode.Instruction.Select;
import cldb.engine.bytecode.Instruction.Store;
import cldb.engine.bytecode.Instruction.Switch;
import cldb.engine.bytecode.Instruction.Undefined;
import java.util.ArrayList;
import java.util.List;

/** What an instruction reads, writes and jumps to. */
public final class Instructions {
  private Instructions() {}

  /** In the order of the record's components. A unary opcode has one operand. */
  public static List<Operand> operands(Instruction instruction) {
    return switch (instruction) {
      case Compute i -> i.opcode().isUnary() ? List.of(i.left()) : List.of(i.left(), i.right());
      case Move i -> List.of(i.source());
      case Select i -> List.of(i.condition(), i.ifTrue(), i.ifFalse());
      case Invoke i -> i.arguments();
      case Query i -> List.of(i.dimension());
      case PointerAdd i -> List.of(i.base(), i.index());
      case Load i -> List.of(i.pointer());
      case Store i -> appended(i.values(), i.pointer());
      case Copy i -> List.of(i.destination(), i.source());
      case Atomic i -> List.of(i.pointer(), i.value(), i.expected());
      case Guard i -> List.of(i.failed());
      case Fence i -> List.of(i.flags());
      case Barrier i -> List.of(i.flags());
      case Call i -> i.arguments();
      case Branch i -> List.of(i.condition());
      case Switch i -> List.of(i.value());
      case Return i -> i.values();
      case Label _, Statement _, Undefined _, Clear _, Jump _ -> List.of();
    };
  }

  public static List<Register> targets(Instruction instruction) {
    return switch (instruction) {
      case Compute i -> List.of(i.target());
      case Move i -> List.of(i.target());
      case Undefined i -> List.of(i.target());
      case Select i -> List.of(i.target());
      case Invoke i -> i.target() == null ? List.of() : List.of(i.target());
      case Query i -> List.of(i.target());
      case PointerAdd i -> List.of(i.target());
      case Load i -> i.targets();
      case Atomic i -> List.of(i.target());
      case Call i -> i.targets();
      case Label _, Statement _, Store _, Copy _, Clear _, Guard _, Fence _, Barrier _ -> List.of();
      case Instruction.Terminator _ -> List.of();
    };
  }

  /** A switch's default comes last. */
  public static List<Label> destinations(Instruction.Terminator terminator) {
    return switch (terminator) {
      case Jump i -> List.of(i.destination());
      case Branch i -> List.of(i.ifTrue(), i.ifFalse());
      case Switch i -> appended(i.destinations(), i.otherwise());
      case Return _ -> List.of();
    };
  }

  private static <T> List<T> appended(List<T> list, T last) {
    List<T> all = new ArrayList<>(list);
    all.add(last);
    return all;
  }
}
