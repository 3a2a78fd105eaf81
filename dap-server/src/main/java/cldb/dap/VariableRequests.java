package cldb.dap;

import static java.util.Objects.requireNonNullElse;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.lsp4j.debug.SetExpressionArguments;
import org.eclipse.lsp4j.debug.SetVariableArguments;
import org.eclipse.lsp4j.debug.ValueFormat;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesArgumentsFilter;
import org.jspecify.annotations.Nullable;

/** Listing and setting variables. */
final class VariableRequests implements Extension {

  private final EditorClient client;
  private final References references;

  VariableRequests(EditorClient client, References references) {
    this.client = client;
    this.references = references;
  }

  /** Tells the editor that what it shows of the target's state may be out of date. */
  static void invalidate(EditorClient client) {
    if (Boolean.TRUE.equals(client.abilities().getSupportsInvalidatedEvent())) {
      client.event("invalidated", Map.of("areas", List.of("variables")));
    }
  }

  @Override
  public void register(Router router) {
    router.on("variables", VariablesArguments.class, (given, _) -> variables(given));
    router.on(
        "setVariable",
        SetVariableArguments.class,
        (given, _) ->
            assign(
                references.child(
                    given.getVariablesReference(), Router.required(given.getName(), "name")),
                given.getValue(),
                given.getFormat()));
    router.on(
        "setExpression",
        SetExpressionArguments.class,
        (given, _) ->
            assign(
                references
                    .frame(given.getFrameId())
                    .evaluate(Router.required(given.getExpression(), "expression")),
                given.getValue(),
                given.getFormat()));
  }

  private Object variables(VariablesArguments given) {
    int parent = given.getVariablesReference();
    int start = Math.max(0, requireNonNullElse(given.getStart(), 0));
    int asked = requireNonNullElse(given.getCount(), 0);
    var listed = new ArrayList<Variable>();
    Consumer<Value> list = value -> listed.add(references.describe(value, given.getFormat()));
    if (given.getFilter() != VariablesArgumentsFilter.INDEXED) {
      references.members(parent).stream()
          .skip(start)
          .limit(asked > 0 ? asked : Long.MAX_VALUE)
          .forEach(list);
    }
    Optional<ElementRange> elements = references.elements(parent);
    if (given.getFilter() != VariablesArgumentsFilter.NAMED && elements.isPresent()) {
      ElementRange page = elements.get().page(start, asked);
      if (page.fitsOneResponse()) {
        page.elements().forEach(list);
      } else {
        page.parts().forEach(part -> listed.add(references.describe(part)));
      }
    }
    return Map.of("variables", listed);
  }

  /** The responses of both requests have the fields of a variable. */
  private Variable assign(Value target, @Nullable String text, @Nullable ValueFormat format) {
    Variable changed = references.describe(target.assign(Router.required(text, "value")), format);
    invalidate(client);
    return changed;
  }
}
