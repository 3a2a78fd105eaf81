package cldb.engine.builtins;

import cldb.engine.builtins.vendor.AssemblyLine;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Site;
import cldb.engine.bytecode.VariableTable;
import cldb.frontend.builtin.AssemblyException;
import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.profile.Dialect;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The text of an {@code asm} statement, which becomes straight bytecode. It is checked by being
 * expanded once into code that is thrown away.
 */
public final class Assembly {
  private final Dialect.Assembly language;
  private final List<AssemblyLine> lines;
  private final List<Type> types;
  private final int outputs;

  /** Reads a statement for a device. Its operands have these types, and the first are outputs. */
  static Assembly of(Profile profile, String text, List<Type> types, int outputs, Span span) {
    Dialect.Assembly own = profile.dialect().assembly();
    if (own != Dialect.Assembly.NONE) {
      return new Assembly(own, text, types, outputs, span);
    }
    List<AssemblyLine> lines = AssemblyLine.parse(text, false);
    String name =
        lines.stream()
            .map(AssemblyLine::name)
            .filter(first -> !first.startsWith("."))
            .findFirst()
            .orElse(text);
    boolean isAmds = name.matches("(?i)[vs]_.*");
    try {
      new Assembly(
          isAmds ? Dialect.Assembly.GCN : Dialect.Assembly.PTX, text, types, outputs, span);
    } catch (AssemblyException _) {
      throw new AssemblyException("the instruction '" + name + "' is not supported");
    }
    throw new AssemblyException(
        "the instruction '%s' is not supported by device '%s'; --like %s runs it"
            .formatted(name, profile.name(), isAmds ? "amd" : "nvidia"));
  }

  private Assembly(
      Dialect.Assembly language, String text, List<Type> types, int outputs, Span span) {
    this.language = language;
    this.lines = AssemblyLine.parse(text, language == Dialect.Assembly.GCN);
    this.types = types;
    this.outputs = outputs;
    var code = new CodeBuilder("asm", null, new VariableTable(), new Site(span));
    List<Operand> operands = new ArrayList<>();
    for (Type type : types) {
      operands.add(code.register(ScalarTypes.kind(ScalarTypes.of(type))));
    }
    expand(code, operands, () -> code.register(Kind.I32));
  }

  /**
   * Emits the instructions, and gives the new values of the outputs.
   *
   * @param carry gives the work-item's carry flag, which lasts from statement to statement
   */
  public List<Operand> expand(CodeBuilder code, List<Operand> operands, Supplier<Register> carry) {
    List<Scalar> given = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      given.add(new Scalar(code, ScalarTypes.of(types.get(i)), operands.get(i)));
    }
    var overload = new BuiltinOverload("asm", VoidType.VOID, List.of(), false, this);
    var call =
        new BuiltinCall(
            code, new Expr.BuiltinCall(overload, List.of(), code.site().span()), List.of());
    var registers = new AssemblyRegisters(call, given, carry);
    for (AssemblyLine line : lines) {
      if (line.name().startsWith(".reg.")) {
        registers.declare(line);
      } else if (language == Dialect.Assembly.GCN) {
        GcnInstructions.expand(new AssemblyStep(line, registers));
      } else {
        PtxInstructions.expand(new AssemblyStep(line, registers));
      }
    }
    List<Operand> results = new ArrayList<>();
    for (int i = 0; i < outputs; i++) {
      results.add(AssemblyRegisters.cast(registers.operand(i), given.get(i).type()).operand());
    }
    return results;
  }
}
