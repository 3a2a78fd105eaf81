package cldb.frontend.index;

import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.preprocess.MacroDefinition;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a name stands for. Within one analysis, equal meanings are the same thing. */
public sealed interface Meaning {
  String name();

  /** A variable or a parameter. */
  record OfVariable(Variable variable) implements Meaning {
    @Override
    public String name() {
      return variable.name();
    }
  }

  /** One overload of a function of the program. */
  record OfFunction(FunctionDefinition function) implements Meaning {
    @Override
    public String name() {
      return function.name();
    }
  }

  /** A built-in function; {@code chosen} is the overload of a call that has one. */
  record OfBuiltin(String name, @Nullable BuiltinOverload chosen) implements Meaning {}

  /** A typedef, or with no {@code declaration} one of the language's own types. */
  record OfTypedef(String name, Qualified type, @Nullable Span declaration) implements Meaning {}

  /** The tag of a struct, union or enum. */
  record OfTag(String name, Type type) implements Meaning {}

  /** An enumerator, or with no {@code declaration} one of the language's own constants. */
  record OfConstant(String name, long value, @Nullable Span declaration) implements Meaning {}

  /** A member, with the struct or union that directly holds it. */
  record OfMember(String name, StructType owner) implements Meaning {
    /** Absent while the struct is not complete. */
    public Optional<StructType.Field> field() {
      return owner.fields().stream().filter(field -> field.name().equals(name)).findFirst();
    }
  }

  /** Components of a vector, such as {@code xy}. */
  record OfSwizzle(String name, VectorType vector) implements Meaning {}

  /** What {@code goto} leads to. */
  record OfLabel(String name, @Nullable FunctionDefinition function) implements Meaning {}

  /** One definition of a macro. */
  record OfMacro(MacroDefinition macro) implements Meaning {
    @Override
    public String name() {
      return macro.name();
    }
  }

  /** A meaning for each overload of a function, and one for anything else. */
  static List<Meaning> of(Symbols.Binding binding) {
    return switch (binding.symbol) {
      case Symbol.Named(Variable variable) -> List.of(new OfVariable(variable));
      case Symbol.Functions(List<FunctionDefinition> overloads) ->
          overloads.stream().<Meaning>map(OfFunction::new).toList();
      case Symbol.TypeName(Qualified type) ->
          List.of(
              binding.isTag
                  ? new OfTag(binding.name, type.type())
                  : new OfTypedef(binding.name, type, binding.span));
      case Symbol.Constant constant ->
          List.of(new OfConstant(binding.name, constant.value(), binding.span));
    };
  }
}
