package cldb.frontend.check;

import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.link.SideEffects;
import cldb.frontend.profile.Extensions;
import cldb.frontend.rules.Errors;
import cldb.frontend.rules.Folding;
import cldb.frontend.rules.Overloads;
import cldb.frontend.rules.Types;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Plural;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.ArgumentContext;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Calls of the program's functions and of built-ins. */
final class CallChecker {
  private static final int CANDIDATES_SHOWN = 4;
  private static final Set<String> SPACE_CASTS = Set.of("to_global", "to_local", "to_private");

  private final SourceChecker source;
  private final Map<String, List<Overloads.Candidate>> builtinCandidates = new HashMap<>();

  CallChecker(SourceChecker source) {
    this.source = source;
  }

  Expr call(Token callee, List<ArgumentContext> syntax, Span span) {
    Expr call = null;
    try {
      call = checkCall(callee, syntax, span);
      return call;
    } finally {
      source.mentions.callee(callee, call);
    }
  }

  private Expr checkCall(Token callee, List<ArgumentContext> syntax, Span span) {
    String name = callee.getText();
    Symbol symbol = source.symbols.find(name, false);
    Expr intrinsic = symbol == null ? new Intrinsics(source, name, syntax, span).check() : null;
    if (intrinsic != null) {
      return intrinsic;
    }
    if (symbol != null && !(symbol instanceof Symbol.Functions)) {
      throw Errors.type("'" + name + "' is not a function here", Lexeme.span(callee));
    }
    List<Overloads.Candidate> candidates = new ArrayList<>();
    if (symbol instanceof Symbol.Functions functions) {
      for (FunctionDefinition function : functions.overloads()) {
        List<Type> parameters = new ArrayList<>(function.parameters().size());
        for (Variable parameter : function.parameters()) {
          parameters.add(parameter.type());
        }
        candidates.add(new Overloads.Candidate(parameters, false, function, null));
      }
    }
    if (!hidesBuiltin(name, symbol)) {
      candidates.addAll(builtinCandidates(name));
    }
    if (candidates.isEmpty()) {
      throw source.offers.absent(name, Lexeme.span(callee));
    }
    List<Expr> arguments = new ArrayList<>(syntax.size());
    for (ArgumentContext argument : syntax) {
      arguments.add(source.accesses.decay(source.expressions.check(argument)));
    }
    return call(name, candidates, arguments, span);
  }

  /** A program that has its own {@code bit_reverse} must not get an extension's for other types. */
  private boolean hidesBuiltin(String name, @Nullable Symbol symbol) {
    return symbol instanceof Symbol.Functions(List<FunctionDefinition> own)
        && !builtinCandidates(name).isEmpty()
        && !source.functions.isOverloadable(own.getFirst())
        && !Extensions.owners(name).isEmpty();
  }

  /** A call of a built-in that the user did not write. */
  Expr builtin(String name, List<Expr> arguments, Span span) {
    return call(name, builtinCandidates(name), arguments, span);
  }

  private List<Overloads.Candidate> builtinCandidates(String name) {
    List<Overloads.Candidate> candidates = builtinCandidates.get(name);
    if (candidates == null) {
      candidates = new ArrayList<>();
      for (BuiltinOverload overload : source.offers.overloads(name)) {
        candidates.add(
            new Overloads.Candidate(overload.parameters(), overload.variadic(), null, overload));
      }
      if (!candidates.isEmpty()) {
        builtinCandidates.put(name, candidates);
      }
    }
    return candidates;
  }

  private Expr call(
      String name, List<Overloads.Candidate> candidates, List<Expr> given, Span span) {
    Overloads.Candidate chosen =
        candidates.size() == 1 ? candidates.getFirst() : choose(name, candidates, given, span);
    int count = chosen.parameters().size();
    if (chosen.variadic() ? given.size() < count : given.size() != count) {
      String wanted = (chosen.variadic() ? "at least " : "") + Plural.of(count, "argument");
      throw Errors.type("'" + name + "' takes " + wanted + ", not " + given.size(), span);
    }
    List<Expr> arguments = new ArrayList<>(given.size());
    for (int i = 0; i < given.size(); i++) {
      arguments.add(
          i < count
              ? pass(given.get(i), chosen.parameters().get(i), chosen.builtin() != null)
              : promote(given.get(i)));
    }
    FunctionDefinition function = chosen.function();
    if (function == null) {
      return callBuiltin(Objects.requireNonNull(chosen.builtin()), given, arguments, span);
    }
    if (!function.result().isComplete() && function.result() != VoidType.VOID) {
      throw Errors.type(
          "'" + name + "' returns the incomplete type '" + function.result() + "'", span);
    }
    source.frame.effects.noteCall(function, arguments, span);
    return new Expr.Call(function, arguments, span);
  }

  private Expr callBuiltin(
      BuiltinOverload overload, List<Expr> given, List<Expr> arguments, Span span) {
    Expr call = new Expr.BuiltinCall(overload, arguments, span);
    if (source.frame.purpose == CheckedBody.Purpose.PROGRAM && source.frame.function != null) {
      String need = source.offers.needs(overload.name()).orElse(null);
      if (need != null) {
        source.frame.function.noteUnportable(span, need);
      }
    }
    if (SPACE_CASTS.contains(overload.name())
        && given.getFirst().type() instanceof PointerType from
        && overload.result() instanceof PointerType to) {
      return new Expr.Convert(
          call,
          new PointerType(from.pointee(), to.space(), from.isConst(), from.isVolatile()),
          span);
    }
    for (int i = 0; i < overload.parameters().size(); i++) {
      Type parameter = overload.parameters().get(i);
      if (parameter instanceof PointerType pointer
          && !pointer.isConst()
          && pointer.space() != AddressSpace.CONSTANT
          && given.get(i).type() instanceof PointerType actual) {
        source.frame.effects.noteWriteThrough(given.get(i), actual.space());
      } else if (parameter instanceof ImageType && overload.result() == VoidType.VOID) {
        source.frame.effects.noteWrite(SideEffects.Writes.SHARED_MEMORY);
      }
    }
    return call;
  }

  private Overloads.Candidate choose(
      String name, List<Overloads.Candidate> candidates, List<Expr> arguments, Span span) {
    Overloads.Choice choice = Overloads.choose(candidates, arguments);
    if (choice != null && !choice.ambiguous()) {
      return choice.candidate();
    }
    String call = signature(name, arguments.stream().map(Expr::type).toList());
    if (choice != null) {
      String taken = signature(name, choice.candidate().parameters());
      source.warn(
          "ambiguous",
          "the call "
              + call
              + " is ambiguous, which some compilers refuse; it is taken as "
              + taken,
          span);
      return choice.candidate();
    }
    boolean hasFloatForm =
        !arguments.isEmpty()
            && Types.isFloating(arguments.getFirst().type())
            && Overloads.choose(builtinCandidates("f" + name), arguments) != null;
    String hint = hasFloatForm ? "; did you mean 'f" + name + "'?" : "";
    Diagnostic error = Diagnostic.error("type", "no overload fits the call " + call + hint, span);
    Comparator<Overloads.Candidate> nearest =
        Comparator.comparingInt(candidate -> distance(candidate.parameters(), arguments));
    for (Overloads.Candidate candidate :
        candidates.stream().sorted(nearest).limit(CANDIDATES_SHOWN).toList()) {
      error = error.withNote("there is " + signature(name, candidate.parameters()), null);
    }
    throw new Rejection(error);
  }

  private static int distance(List<Type> parameters, List<Expr> arguments) {
    int distance = 2 * Math.abs(parameters.size() - arguments.size());
    for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
      Type given = arguments.get(i).type();
      distance +=
          (given.components() == parameters.get(i).components() ? 0 : 1)
              + (given.componentType().equals(parameters.get(i).componentType()) ? 0 : 1);
    }
    return distance;
  }

  private Expr pass(Expr argument, Type parameter, boolean builtin) {
    boolean readWrite =
        argument.type() instanceof ImageType given
            && parameter instanceof ImageType wanted
            && given.kind() == wanted.kind()
            && given.access() == ImageType.Access.READ_WRITE;
    if (builtin && (readWrite || Overloads.readsConstant(argument.type(), parameter))) {
      return new Expr.Convert(argument, parameter, argument.span());
    }
    return source.conversions.implicit(argument, parameter);
  }

  /** The default promotions of an argument for {@code ...}. */
  private static Expr promote(Expr argument) {
    Type type = argument.type();
    if (Types.isNumber(type)) {
      return Folding.convert(
          argument, Types.isFloating(type) ? ScalarType.DOUBLE : Types.promoted(type));
    }
    if (type instanceof VectorType || type instanceof PointerType) {
      return argument;
    }
    throw Errors.type(
        "a value of type '" + type + "' cannot be a variable argument", argument.span());
  }

  private static String signature(String name, List<Type> types) {
    return types.stream().map(Type::toString).collect(Collectors.joining(", ", name + "(", ")"));
  }
}
