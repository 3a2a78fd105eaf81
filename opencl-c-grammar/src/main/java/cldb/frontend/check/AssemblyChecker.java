package cldb.frontend.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.frontend.builtin.AssemblyException;
import cldb.frontend.preprocess.TextLiterals;
import cldb.frontend.profile.Dialect;
import cldb.frontend.rules.Errors;
import cldb.frontend.rules.Types;
import cldb.frontend.source.Span;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.AssemblyContext;
import cldb.frontend.syntax.OpenClParser.AssemblyOperandContext;
import cldb.frontend.syntax.OpenClParser.StringListContext;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Checks {@code asm} statements. The library reads their text. */
record AssemblyChecker(SourceChecker source) {
  /** Empty for a statement with no instruction, which only hinders an optimizer. */
  Optional<Expr> check(AssemblyContext syntax) {
    if (syntax.exception != null || syntax.template == null || text(syntax.template).isBlank()) {
      return Optional.empty();
    }
    Span span = Lexeme.span(syntax.start);
    if (source.frame.function == null) {
      source.reporter.error("unsupported", "assembly outside a function is not supported", span);
      return Optional.empty();
    }
    List<Expr.Assembly.Output> outputs = new ArrayList<>();
    List<Expr> inputs = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    String text = text(syntax.template);
    List<AssemblyOperandContext> operands = new ArrayList<>(syntax.outputs);
    operands.addAll(syntax.inputs);
    StringBuilder ties = new StringBuilder();
    for (AssemblyOperandContext operand : operands) {
      Expr value = source.expressions.check(operand.value);
      String constraint = text(operand.constraint);
      if (types.size() < syntax.outputs.size()) {
        require(operand, constraint.matches("[=+]&?[hrlfdvs]"));
        outputs.add(
            new Expr.Assembly.Output(source.assignments.target(value), constraint.startsWith("+")));
      } else {
        value = source.accesses.decay(value);
        boolean isTied = constraint.matches("\\d") && Integer.parseInt(constraint) < outputs.size();
        require(operand, isTied || constraint.matches("[hrlfdvsniI]+"));
        ties.append(isTied ? copy(constraint, types.size(), value.type()) : "");
        inputs.add(value);
      }
      if (!Types.isNumber(value.type()) && !(value.type() instanceof PointerType)) {
        throw Errors.type("an operand of assembly must be a number or a pointer", value.span());
      }
      if (operand.name != null) {
        text = text.replace("%[" + operand.name.getText() + "]", "%" + types.size());
      }
      types.add(value.type());
    }
    Object code = assemble(ties + text, types, outputs.size(), span);
    return Optional.of(new Expr.Assembly(code, outputs, inputs, Lexeme.span(syntax)));
  }

  /** The constraint "0" puts an input where output 0 is. */
  private String copy(String output, int input, Type type) {
    boolean isGcn = source.profile.dialect().assembly() == Dialect.Assembly.GCN;
    String move = isGcn ? "v_mov_b32" : type.size() > Integer.BYTES ? "mov.b64" : "mov.b32";
    return move + " %" + output + ", %" + input + ";";
  }

  private Object assemble(String text, List<Type> types, int outputs, Span span) {
    try {
      return source.builtins.assemble(source.profile, text, types, outputs, span);
    } catch (AssemblyException e) {
      throw Errors.unsupported("inline assembly: " + e.getMessage(), span);
    }
  }

  private static void require(AssemblyOperandContext operand, boolean isKnown) {
    if (!isKnown) {
      throw Errors.unsupported(
          "the constraint " + operand.constraint.getText() + " is not supported here",
          Lexeme.span(operand.constraint));
    }
  }

  private static String text(StringListContext syntax) {
    StringBuilder text = new StringBuilder();
    for (Token part : syntax.parts) {
      text.append(new String(TextLiterals.bytes(part.getText(), Lexeme.span(part)), UTF_8));
    }
    return text.toString();
  }
}
