package cldb.lsp.kernel;

import cldb.frontend.index.Meaning;
import cldb.frontend.preprocess.MacroDefinition;
import cldb.frontend.rules.Vectors;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.DeclaredType;
import cldb.frontend.types.PointerType;
import java.util.List;
import java.util.Optional;

/** Writes what a name stands for as OpenCL C. */
final class DeclarationText {
  private static final int LONGEST_MACRO = 600;

  private DeclarationText() {}

  static String of(Meaning meaning) {
    return switch (meaning) {
      case Meaning.OfVariable(Variable variable) ->
          (variable.space() == AddressSpace.PRIVATE ? "" : variable.space() + " ")
              + of(variable.declared(), variable.name());
      case Meaning.OfFunction(FunctionDefinition function) -> CallForm.of(function).label();
      case Meaning.OfBuiltin builtin -> BuiltinManual.signatures(builtin.name()).getFirst().label();
      case Meaning.OfTypedef(String name, Qualified type, var _) ->
          type.type().toString().equals(name)
              ? name
              : "typedef " + declare(type.type().toString(), name);
      case Meaning.OfTag tag -> tag.type().toString();
      case Meaning.OfConstant constant -> constant.name() + " = " + constant.value();
      case Meaning.OfMember member ->
          member.field().map(field -> of(field.declared(), field.name())).orElse(member.name());
      case Meaning.OfSwizzle swizzle ->
          componentsOf(swizzle)
                  .map(
                      components ->
                          swizzle.vector().element().withComponents(components.size()) + " ")
                  .orElse("")
              + swizzle.name();
      case Meaning.OfLabel label -> label.name() + ":";
      case Meaning.OfMacro(MacroDefinition macro) -> of(macro);
    };
  }

  /** With the names of typedefs, as it was written. */
  static String of(DeclaredType declared, String name) {
    String written = declared.name();
    String constant = declared.isConst() ? "const " : "";
    if (!written.contains("*")) {
      return constant + declare(written, name);
    }
    if (declared.type() instanceof PointerType pointer && written.matches("[\\w ]+\\*")) {
      String qualified = pointer.toString();
      String pointee = pointer.pointee() + " *";
      if (qualified.endsWith(pointee)) {
        String qualifiers = qualified.substring(0, qualified.length() - pointee.length());
        return qualifiers + written.replace("*", " *") + constant + name;
      }
    }
    return declare(declared.type().toString(), name);
  }

  /** Empty for components that the vector does not have. */
  static Optional<List<Integer>> componentsOf(Meaning.OfSwizzle swizzle) {
    try {
      Span nowhere = new Span(SourceFile.of("", ""), 0, 0);
      return Optional.of(Vectors.componentsNamed(swizzle.name(), swizzle.vector(), nowhere));
    } catch (Rejection _) {
      return Optional.empty();
    }
  }

  /** Puts a name where C wants it: before the dimensions, or after the star in parentheses. */
  static String declare(String type, String name) {
    int at =
        type.contains("*)")
            ? type.indexOf("*)") + 1
            : type.contains("[") ? type.indexOf('[') : type.length();
    String before = type.substring(0, at).strip();
    return (before
        + (before.endsWith("*") || name.isEmpty() ? "" : " ")
        + name
        + type.substring(at));
  }

  private static String of(MacroDefinition macro) {
    String body = macro.body();
    return ("#define "
            + macro.name()
            + (macro.parameters() == null ? "" : "(" + String.join(", ", macro.parameters()) + ")")
            + " "
            + (body.length() > LONGEST_MACRO ? body.substring(0, LONGEST_MACRO) + " ..." : body))
        .strip();
  }
}
