package cldb.lsp.kernel;

import cldb.engine.builtins.Builtins;
import cldb.frontend.index.Meaning;
import cldb.frontend.preprocess.MacroDefinition;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.lsp.project.Project;
import cldb.lsp.text.Positions;
import cldb.platform.data.Member;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.Position;

/** Says what the name under the pointer is. */
public final class Hovers {
  private Hovers() {}

  /** Empty where there is no name that means something. */
  public static Optional<Hover> at(Project project, Path file, Position position) {
    return NameAtCursor.at(project, file, position).map(Hovers::of);
  }

  private static Hover of(NameAtCursor target) {
    Markdown page = describe(target.meaning());
    target.names().declarationsOf(target.meaning()).stream()
        .map(Comments::of)
        .filter(comment -> !comment.isEmpty())
        .findFirst()
        .ifPresent(page::text);
    if (target.meaning() instanceof Meaning.OfMacro(MacroDefinition macro)
        && macro.place() != null
        && macro.place().file().path().isEmpty()) {
      page.text(
          "Defined by the build options from " + target.names().unit().build().origin() + ".");
    }
    return new Hover(page.build(), Positions.range(target.word()));
  }

  private static Markdown describe(Meaning meaning) {
    Markdown page = new Markdown();
    String declaration = DeclarationText.of(meaning);
    return switch (meaning) {
      case Meaning.OfBuiltin builtin -> builtin(builtin);
      case Meaning.OfTypedef(String name, Qualified type, var _) ->
          type.type() instanceof StructType struct && struct.isComplete()
              ? struct(struct, "typedef ", " " + name)
              : sized(page.code(declaration), type.type());
      case Meaning.OfTag(var _, Type type) ->
          type instanceof StructType struct && struct.isComplete()
              ? struct(struct, "", "")
              : sized(page.code(declaration), type);
      case Meaning.OfMember member ->
          page.code(declaration)
              .text(
                  member
                      .field()
                      .map(
                          field ->
                              "offset "
                                  + field.offset()
                                  + " in "
                                  + member.owner()
                                  + ", "
                                  + Layouts.summary(field.type()))
                      .orElse(""));
      case Meaning.OfSwizzle swizzle ->
          page.code(declaration)
              .text(
                  DeclarationText.componentsOf(swizzle)
                      .map(picked -> components(picked, swizzle.vector()))
                      .orElse(""));
      case Meaning.OfVariable(Variable variable) when !Member.isNumber(variable.type()) ->
          sized(page.code(declaration), variable.type());
      default -> page.code(declaration);
    };
  }

  private static Markdown builtin(Meaning.OfBuiltin builtin) {
    String forms =
        BuiltinManual.signatures(builtin.name()).stream()
            .limit(8)
            .map(CallForm::label)
            .collect(Collectors.joining("\n"));
    Markdown page = new Markdown().code(forms).markup(BuiltinManual.summary(builtin.name()));
    if (builtin.chosen() != null && Builtins.library().overloads(builtin.name()).size() > 1) {
      page.markup("Here: `" + CallForm.of(builtin.chosen()).label() + "`");
    }
    return page;
  }

  private static Markdown struct(StructType struct, String before, String after) {
    String keyword = struct.isUnion() ? "union " : "struct ";
    String heading = struct.toString().startsWith(keyword) ? struct + " " : keyword;
    return new Markdown()
        .code(before + heading + Layouts.members(struct) + after)
        .text(Layouts.summary(struct));
  }

  private static Markdown sized(Markdown page, Type type) {
    boolean hasLayout =
        type.size() > 0 && !(type instanceof ImageType || type instanceof OpaqueType);
    return hasLayout ? page.text(Layouts.summary(type)) : page;
  }

  private static String components(List<Integer> components, VectorType vector) {
    return components.stream()
        .map(String::valueOf)
        .collect(
            Collectors.joining(
                ", ", components.size() == 1 ? "Component " : "Components ", " of " + vector));
  }
}
