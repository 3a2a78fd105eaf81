package cldb.frontend.check;

import cldb.frontend.source.Rejection;
import cldb.frontend.source.Spelling;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.types.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Finds the members of structs and unions by name, also inside anonymous ones. */
final class Members {
  /** A field, its index in its own struct, and the anonymous member that is that struct. */
  record Step(StructType.Field field, int index, @Nullable Step outer) {}

  private final SourceChecker source;
  private final Map<StructType, Map<String, Step>> indexes = new HashMap<>();

  Members(SourceChecker source) {
    this.source = source;
  }

  /** The fields that lead to a member, outermost first, or an error. */
  List<Step> pathTo(StructType struct, Token name) {
    String text = name.getText();
    Map<String, Step> members =
        struct.isComplete()
            ? indexes.computeIfAbsent(struct, _ -> index(struct, null, new HashMap<>()))
            : Map.of();
    List<Step> path = new ArrayList<>(1);
    for (Step step = members.get(text); step != null; step = step.outer) {
      path.add(step);
    }
    if (!path.isEmpty()) {
      StructType owner = path.size() == 1 ? struct : (StructType) path.get(1).field.type();
      source.mentions.member(owner, name, false);
      return path.reversed();
    }
    if (source.unreliableNames.contains(text)) {
      throw Rejection.alreadyReported();
    }
    String suggestion = Spelling.suggestion(text, members.keySet());
    throw new Rejection(
        "undeclared",
        "'" + struct + "' has no member '" + text + "'" + suggestion,
        Lexeme.span(name));
  }

  private static Map<String, Step> index(
      StructType struct, @Nullable Step outer, Map<String, Step> members) {
    for (int i = 0; i < struct.fields().size(); i++) {
      Step step = new Step(struct.fields().get(i), i, outer);
      if (step.field.name().isEmpty() && step.field.type() instanceof StructType inner) {
        index(inner, step, members);
      } else {
        members.put(step.field.name(), step);
      }
    }
    return members;
  }
}
