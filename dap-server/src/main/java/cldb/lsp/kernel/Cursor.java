package cldb.lsp.kernel;

import cldb.frontend.Analysis;
import cldb.frontend.check.Editing;
import cldb.frontend.index.Meaning;
import cldb.frontend.index.Surroundings;
import cldb.frontend.source.Span;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.lsp.project.Project;
import cldb.lsp.text.Positions;
import cldb.lsp.text.UnparsedCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.eclipse.lsp4j.Position;

/** A place in a file that may end in the middle of a statement. */
record Cursor(Project project, UnparsedCode code, int offset) {
  static Optional<Cursor> at(Project project, Path file, Position position) {
    return project
        .documents()
        .read(file)
        .map(text -> new Cursor(project, new UnparsedCode(text), Positions.offset(text, position)));
  }

  Path file() {
    return code.file().path().orElseThrow();
  }

  /** The word that it touches, which may be empty. */
  Span word() {
    return code.wordAt(offset);
  }

  /** The part of that word before it. */
  Span prefix() {
    return new Span(code.file(), word().start(), offset);
  }

  /** The operand whose member is being named, if one is. */
  Optional<Span> receiver() {
    return code.accessorBefore(word().start())
        .map(accessor -> code.operandBefore(accessor.start()));
  }

  /**
   * Asks the compiler. It is given the text up to here, with a number in place of the operand that
   * is being typed and the statement brought to an end, so nothing after the cursor can matter.
   */
  <T> Optional<T> lookAround(BiFunction<Surroundings, Analysis, T> question) {
    int cut = code.directiveUpTo(offset).or(this::receiver).orElseGet(this::word).start();
    StringBuilder text = new StringBuilder().append(code.file().text(), 0, cut).append('0');
    for (UnparsedCode.Bracket open : code.openBrackets(cut)) {
      boolean isLoop = code.wordBefore(open.offset()).text().equals("for");
      text.repeat(";", isLoop ? 2 - open.semicolons() : 0);
      text.append(code.at(open.offset()) == '(' ? ')' : ']');
    }
    return project.lookAround(
        new Editing.Cursor(file(), cut), text.append(';').toString(), question);
  }

  /** The struct or vector whose member is being named. An array counts as a pointer. */
  static Type holderOf(Type receiver) {
    return switch (receiver) {
      case PointerType pointer -> pointer.pointee();
      case ArrayType array -> array.element();
      default -> receiver;
    };
  }

  /** A struct's members, with those of its anonymous members. */
  static List<Meaning> membersOf(StructType struct) {
    List<Meaning> members = new ArrayList<>();
    for (StructType.Field field : struct.fields()) {
      if (field.name().isEmpty() && field.type() instanceof StructType anonymous) {
        members.addAll(membersOf(anonymous));
      } else {
        members.add(new Meaning.OfMember(field.name(), struct));
      }
    }
    return members;
  }
}
