package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.source.Limits;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.BlockContext;
import cldb.frontend.syntax.OpenClParser.FunctionBodyContext;
import cldb.frontend.syntax.OpenClParser.ParameterListContext;
import cldb.frontend.syntax.OpenClParser.TypeNameContext;
import cldb.frontend.syntax.ParserBase;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Scope;
import cldb.frontend.tree.Stmt;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Declares and defines functions. */
final class FunctionChecker {
  private final SourceChecker source;
  private final Set<FunctionDefinition> overloadable = new HashSet<>();

  FunctionChecker(SourceChecker source) {
    this.source = source;
  }

  void declare(
      DeclarationChecker.Item item, ParameterListContext list, @Nullable FunctionBodyContext body) {
    if (body == null && list.ellipsis != null && item.name().equals("printf")) {
      return;
    }
    declare(item, parameters(list, body != null), body);
  }

  void declare(
      DeclarationChecker.Item item, List<Variable> parameters, @Nullable FunctionBodyContext body) {
    if (body != null && !source.symbols.atFileScope()) {
      throw Errors.declaration(
          "a function cannot be defined inside another; is a '}' missing?", item.span());
    }
    Type result = item.type().type();
    if (result instanceof ArrayType
        || result instanceof ImageType
        || (body != null && !result.isComplete() && result != VoidType.VOID)) {
      throw Errors.type("a function cannot return '" + result + "'", item.span());
    }
    source.precisions.checkValue(result, item.span());
    if (body == null && item.modifiers().overloadable && isBuiltin(item.name(), parameters)) {
      return;
    }
    FunctionDefinition function = findOrAdd(item, parameters);
    source.mentions.function(function, item.span());
    Modifiers modifiers = item.modifiers();
    if (modifiers.isKernel || function.isKernel()) {
      KernelRules.check(item, parameters, source.reporter);
      if (body != null) {
        KernelRules.noteUnportable(function, parameters);
      }
      function.makeKernel(modifiers.kernelAttributes().orElse(function.attributes()));
    }
    if (body != null) {
      if (function.isDefined()) {
        throw Errors.redefinition(
            "function '" + function + "' is already defined", item.span(), function.span());
      }
      define(function, parameters, body.code, item.span());
    }
  }

  boolean isOverloadable(FunctionDefinition function) {
    return overloadable.contains(function);
  }

  /** Programs may repeat a prototype from clang's own header. */
  private boolean isBuiltin(String name, List<Variable> parameters) {
    List<Type> types = parameters.stream().map(Variable::type).toList();
    return source.offers.overloads(name).stream()
        .anyMatch(overload -> overload.parameters().equals(types));
  }

  List<Variable> parameters(ParameterListContext list, boolean defining) {
    if (list.ellipsis != null) {
      throw Errors.unsupported(
          "OpenCL C has no functions with variable arguments", Lexeme.span(list.ellipsis));
    }
    List<Variable> parameters = new ArrayList<>();
    for (TypeNameContext syntax : list.items) {
      Token name = ParserBase.nameOf(syntax.target);
      Span span = name == null ? Lexeme.span(syntax) : Lexeme.span(name);
      Qualified type =
          source.declarators.object(
              source.specifiers.read(syntax.specs, false).type(), syntax.target);
      if (type.type() == VoidType.VOID && name == null && list.items.size() == 1) {
        break;
      }
      if (type.type() instanceof ArrayType array) {
        type = Declarators.elementOf(type, array).pointer(source.impliedSpace());
      } else if (type.type() == VoidType.VOID || (defining && !type.type().isComplete())) {
        throw Errors.type(
            "a parameter cannot have the incomplete type '" + type.type() + "'", span);
      } else if (type.space() != null && type.space() != AddressSpace.PRIVATE) {
        source.warn(
            "address-space",
            "a parameter is always private; " + type.space() + " is ignored",
            span);
      }
      source.precisions.checkValue(type.type(), span);
      String text = name == null ? "" : name.getText();
      parameters.add(
          new Variable(
              text,
              type.declared(),
              Variable.Storage.PARAMETER,
              AddressSpace.PRIVATE,
              name == null,
              span));
    }
    return parameters;
  }

  /** Finds an earlier declaration, here or in a linked source, and binds the name. */
  private FunctionDefinition findOrAdd(DeclarationChecker.Item item, List<Variable> parameters) {
    Modifiers modifiers = item.modifiers();
    List<FunctionDefinition> own = new ArrayList<>();
    if (source.symbols.findAtFileScope(item.name())
        instanceof Symbol.Functions(List<FunctionDefinition> known)) {
      own.addAll(known);
    }
    FunctionDefinition function = match(own, item, parameters);
    if (function == null) {
      // Each source keeps its own copy of an inline function, as it does of a static one.
      boolean internal =
          !modifiers.isKernel
              && (modifiers.storage == Modifiers.Storage.STATIC
                  || (modifiers.isInline && modifiers.storage == Modifiers.Storage.NONE));
      List<FunctionDefinition> external =
          internal || source.frame.purpose == CheckedBody.Purpose.DEBUGGER
              ? new ArrayList<>()
              : source.linker.externalFunctions(item.name());
      function = match(external, item, parameters);
      if (function == null) {
        function = new FunctionDefinition(item.name(), item.type().type(), parameters, item.span());
        external.add(function);
      }
      own.add(function);
      if (own.size() > Limits.OVERLOADS) {
        throw source.reporter.overLimit(
            "the number of overloads of '" + item.name() + "'", Limits.OVERLOADS, item.span());
      }
    }
    if (modifiers.overloadable) {
      overloadable.add(function);
    }
    Symbols.Binding here = source.symbols.findHere(item.name(), false);
    if (here != null && here.symbol instanceof Symbol.Functions) {
      source.symbols.bind(item.name(), false, new Symbol.Functions(own), here.span);
    } else {
      source.symbols.declare(item.name(), new Symbol.Functions(own), item.span());
    }
    return function;
  }

  private @Nullable FunctionDefinition match(
      List<FunctionDefinition> known, DeclarationChecker.Item item, List<Variable> parameters) {

    for (FunctionDefinition function : known) {
      boolean same = function.parameters().size() == parameters.size();
      for (int i = 0; same && i < parameters.size(); i++) {
        same = source.linker.same(function.parameters().get(i).type(), parameters.get(i).type());
      }
      if (same && source.linker.same(function.result(), item.type().type())) {
        return function;
      }
      if (same || !(item.modifiers().overloadable || overloadable.contains(function))) {
        throw Errors.redefinition(
            "function '" + function + "' was declared with other types",
            item.span(),
            function.span());
      }
    }
    return null;
  }

  private void define(
      FunctionDefinition function, List<Variable> parameters, BlockContext code, Span span) {
    CheckedBody outer = source.frame;
    CheckedBody frame = new CheckedBody(CheckedBody.Purpose.PROGRAM, function);
    source.frame = frame;
    source.symbols.open();
    try {
      for (Variable parameter : parameters) {
        if (!parameter.isSynthetic()) {
          source.symbols.declare(parameter.name(), new Symbol.Named(parameter), parameter.span());
          source.mentions.name(parameter.name(), parameter.span(), true);
        }
      }
      Stmt.Block block = source.statements.blockInOpenScope(code);
      Span end = Lexeme.span(code.close);
      frame.jumps.reportUndefined(source.reporter, source.unreliableNames);
      if (function.result() != VoidType.VOID && !frame.hasReturn && !source.reporter.hasErrors()) {
        source.warn("return", "function '" + function + "' never returns a value", end);
      }
      Set<FunctionDefinition> callees = frame.effects.calls().keySet();
      Scope closing = source.statements.scopeAt(code.close);
      function.define(
          parameters,
          new FunctionDefinition.Body(
              block,
              List.copyOf(frame.variables),
              callees,
              end,
              closing,
              source.macros.endContraction(Lexeme.epoch(code.start), Lexeme.epoch(code.close))),
          span);
      source.linker.define(function, frame.effects);
    } finally {
      source.symbols.close();
      source.frame = outer;
    }
  }
}
