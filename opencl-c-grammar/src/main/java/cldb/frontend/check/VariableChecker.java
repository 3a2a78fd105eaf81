package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Initializer;
import cldb.frontend.tree.Place;
import cldb.frontend.tree.Scope;
import cldb.frontend.tree.Stmt;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.DeclaredType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Declares variables, under the rules of the address spaces. */
final class VariableChecker {
  private final SourceChecker source;

  VariableChecker(SourceChecker source) {
    this.source = source;
  }

  /** Gives a statement for an automatic variable. {@code start} is that statement's first token. */
  @Nullable Stmt declare(DeclarationChecker.Item item, Token start) {
    Type type = item.type().type();
    if (item.modifiers().isKernel) {
      throw Errors.declaration("only a function can be a kernel", item.span());
    }
    if (type instanceof ImageType) {
      throw Errors.declaration("an image can only be a parameter", item.span());
    }
    source.precisions.checkValue(type, item.span());
    AddressSpace space = item.type().space();
    if (source.symbols.atFileScope()
        || item.modifiers().storage != Modifiers.Storage.NONE
        || space == AddressSpace.CONSTANT) {
      declareForProgram(item);
      return null;
    }
    if (space == AddressSpace.LOCAL) {
      declareForWorkGroup(item);
      return null;
    }
    if (space != null && space != AddressSpace.PRIVATE) {
      throw Errors.declaration("a variable in a function cannot be " + space, item.span());
    }
    Scope scope = source.statements.scopeAt(start);
    Variable variable = create(item, Variable.Storage.AUTOMATIC, AddressSpace.PRIVATE);
    source.symbols.declare(item.name(), new Symbol.Named(variable), item.span());
    source.mentions.name(item.name(), item.span(), true);
    source.frame.variables.add(variable);
    if (source.frame.purpose == CheckedBody.Purpose.DEBUGGER) {
      source.frame.effects.noteTemporary(variable);
    }
    Initializer initializer = initializer(item, variable);
    requireComplete(variable);
    if (initializer != null && item.type().isConst()) {
      source.constants.remember(variable, initializer);
    }
    return new Stmt.Declare(
        variable,
        initializer,
        Lexeme.span(start).to(Lexeme.span(item.syntax().stop)),
        scope,
        source.statements.scopeAt(start));
  }

  /** An unnamed variable that holds a value. */
  Place temporary(DeclaredType type, Initializer initializer, Span span) {
    Variable variable =
        new Variable("", type, Variable.Storage.AUTOMATIC, AddressSpace.PRIVATE, true, span);
    source.frame.variables.add(variable);
    return new Place.Temporary(variable, initializer, span);
  }

  /** An unnamed variable that begins with a value. It is const, since a store would be lost. */
  Place constTemporary(Type type, Expr value, Span span) {
    return temporary(
        new DeclaredType(type, true, false, false, type.toString()), Initializer.of(value), span);
  }

  /** A string literal: an array in constant memory, with a final zero. */
  Place string(int[] characters, ScalarType element, String spelling, Span span) {
    DeclaredType type = DeclaredType.of(new ArrayType(element, characters.length + 1L));
    Variable variable =
        new Variable(spelling, type, Variable.Storage.PROGRAM, AddressSpace.CONSTANT, true, span);
    List<Initializer.Element> elements = new ArrayList<>(characters.length);
    for (int i = 0; i < characters.length; i++) {
      elements.add(
          new Initializer.Element(
              i * element.size(), new Expr.IntConstant(characters[i], element, span)));
    }
    variable.initialize(new Initializer(elements));
    return new Place.Named(variable, span);
  }

  private void declareForWorkGroup(DeclarationChecker.Item item) {
    if (source.frame.function == null
        || !source.frame.function.isKernel()
        || source.frame.purpose == CheckedBody.Purpose.DEBUGGER) {
      throw Errors.declaration("only a kernel can declare a __local variable", item.span());
    }
    if (item.syntax().value != null) {
      throw Errors.declaration("a __local variable cannot have an initializer", item.span());
    }
    Variable variable = create(item, Variable.Storage.WORK_GROUP, AddressSpace.LOCAL);
    requireComplete(variable);
    source.symbols.declare(item.name(), new Symbol.Named(variable), item.span());
    source.mentions.name(item.name(), item.span(), true);
    source.frame.variables.add(variable);
  }

  private void declareForProgram(DeclarationChecker.Item item) {
    if (source.frame.purpose == CheckedBody.Purpose.DEBUGGER) {
      throw Errors.declaration("an expression can declare only private variables", item.span());
    }
    AddressSpace space = spaceForProgram(item);
    boolean isExtern = item.modifiers().storage == Modifiers.Storage.EXTERN;
    boolean shared =
        isExtern
            || (source.symbols.atFileScope() && item.modifiers().storage == Modifiers.Storage.NONE);
    Variable variable =
        isExtern || source.symbols.atFileScope() ? earlier(item, space, shared) : null;
    if (variable == null) {
      variable = create(item, Variable.Storage.PROGRAM, space);
      if (shared) {
        source.linker.externalVariables().put(item.name(), variable);
      }
    }
    Symbols.Binding here = source.symbols.findHere(item.name(), false);
    if (here == null || !(here.symbol instanceof Symbol.Named(Variable same) && same == variable)) {
      source.symbols.declare(item.name(), new Symbol.Named(variable), item.span());
    }
    source.mentions.name(item.name(), item.span(), true);
    if (isExtern && item.syntax().value == null) {
      return;
    }
    source.linker.define(variable);
    Initializer initializer = initializer(item, variable);
    requireComplete(variable);
    if (initializer != null) {
      variable.initialize(source.constants.require(initializer));
    } else if (space == AddressSpace.CONSTANT && variable.initializer().isEmpty()) {
      throw Errors.declaration("a __constant variable needs an initializer", item.span());
    }
  }

  /** The variable that this declaration declares again, if any. */
  private @Nullable Variable earlier(
      DeclarationChecker.Item item, AddressSpace space, boolean shared) {
    Variable earlier =
        source.symbols.findAtFileScope(item.name()) instanceof Symbol.Named(Variable own)
            ? own
            : shared ? source.linker.externalVariables().get(item.name()) : null;
    if (earlier == null) {
      return null;
    }
    Type type = item.type().type();
    boolean completes =
        type instanceof ArrayType now
            && earlier.type() instanceof ArrayType before
            && !(now.isComplete() && before.isComplete())
            && source.linker.same(now.element(), before.element());
    if (earlier.space() != space || !(completes || source.linker.same(type, earlier.type()))) {
      throw Errors.redefinition(
          "'" + item.name() + "' was declared with another type", item.span(), earlier.span());
    }
    if (item.syntax().value != null && earlier.initializer().isPresent()) {
      throw Errors.redefinition(
          "'" + item.name() + "' is already defined", item.span(), earlier.span());
    }
    if (type.isComplete() && !source.linker.isDefined(earlier)) {
      earlier.redeclare(item.type().declared(), item.span());
    }
    return earlier;
  }

  private AddressSpace spaceForProgram(DeclarationChecker.Item item) {
    AddressSpace written = item.type().space();
    if (written == AddressSpace.CONSTANT
        || (written == null && item.type().type() == OpaqueType.SAMPLER)) {
      return AddressSpace.CONSTANT;
    }
    boolean hasGlobals = source.options.version() >= 200;
    if (hasGlobals && (written == null || written == AddressSpace.GLOBAL)) {
      return AddressSpace.GLOBAL;
    }
    String rule =
        "a static or program-scope variable must be "
            + (hasGlobals ? "__global or __constant" : "__constant before OpenCL C 2.0");
    if (written != null || !item.type().isConst()) {
      throw Errors.declaration(rule, item.span());
    }
    source.warn("address-space", rule + "; '" + item.name() + "' is made so", item.span());
    return AddressSpace.CONSTANT;
  }

  private static Variable create(
      DeclarationChecker.Item item, Variable.Storage storage, AddressSpace space) {
    Variable variable =
        new Variable(item.name(), item.type().declared(), storage, space, false, item.span());
    variable.alignTo(Math.max(item.type().alignment(), item.modifiers().alignment));
    return variable;
  }

  private @Nullable Initializer initializer(DeclarationChecker.Item item, Variable variable) {
    if (item.syntax().value == null) {
      return null;
    }
    if (item.value() != null) {
      return Initializer.of(source.conversions.implicit(item.value(), variable.type()));
    }
    if (!(variable.type() instanceof ArrayType)) {
      requireComplete(variable);
    }
    Initializers initializers = new Initializers(source, variable.type());
    initializers.read(item.syntax().value);
    if (!variable.type().isComplete()) {
      variable.redeclare(initializers.completed(item.type(), item.span()).declared(), item.span());
    }
    return initializers.result();
  }

  private static void requireComplete(Variable variable) {
    if (!variable.type().isComplete()) {
      throw Errors.type(
          "'" + variable + "' has the incomplete type '" + variable.type() + "'", variable.span());
    }
  }
}
