package cldb.dap;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.CallFrame;
import cldb.debugger.Debugger;
import cldb.debugger.Task;
import cldb.debugger.console.Console;
import cldb.debugger.console.Locations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.debug.CompletionItem;
import org.eclipse.lsp4j.debug.CompletionItemType;
import org.eclipse.lsp4j.debug.CompletionsArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateArgumentsContext;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.Variable;
import org.jspecify.annotations.Nullable;

/** Expressions from hovers, watches and the console, and the console's commands. */
final class ConsoleRequests implements Extension {
  private final Debugger debugger;
  private final Console console;
  private final EditorClient client;
  private final EditorPlaces places;
  private final References references;

  ConsoleRequests(
      Debugger debugger, EditorClient client, EditorPlaces places, References references) {
    this.debugger = debugger;
    this.console = new Console(debugger, new Locations(debugger, Optional.empty()));
    this.client = client;
    this.places = places;
    this.references = references;
  }

  @Override
  public void register(Router router) {
    router.on("evaluate", EvaluateArguments.class, this::evaluate);
    router.on("completions", CompletionsArguments.class, (given, _) -> completions(given));
  }

  private EvaluateResponse evaluate(EvaluateArguments given, Task task) {
    String text = Router.required(given.getExpression(), "expression").strip();
    boolean typed = EvaluateArgumentsContext.REPL.equals(given.getContext());
    var response = new EvaluateResponse();
    if (typed && Console.isCommand(text)) {
      response.setResult(console.execute(text, frameIfStopped(given.getFrameId()), task));
      return response;
    }
    CallFrame frame = references.frame(given.getFrameId());
    Variable result =
        references.describe(typed ? frame.execute(text) : frame.evaluate(text), given.getFormat());
    if (typed) {
      VariableRequests.invalidate(client);
    }
    response.setResult(result.getValue());
    response.setType(result.getType());
    response.setVariablesReference(result.getVariablesReference());
    response.setNamedVariables(result.getNamedVariables());
    response.setIndexedVariables(result.getIndexedVariables());
    response.setMemoryReference(result.getMemoryReference());
    return response;
  }

  private Object completions(CompletionsArguments given) {
    List<String> lines = Router.required(given.getText(), "text").lines().toList();
    int number = given.getLine() == null ? 1 : places.lineFromEditor(given.getLine());
    String line = number >= 1 && number <= lines.size() ? lines.get(number - 1) : "";
    int caret = Math.clamp(places.columnFromEditor(given.getColumn()) - 1L, 0, line.length());
    String typed = line.substring(0, caret);
    var targets = new ArrayList<CompletionItem>();
    for (String word : Console.complete(typed, frameIfStopped(given.getFrameId()))) {
      var item = new CompletionItem();
      item.setLabel(word);
      if (Console.isCommand(word)) {
        item.setType(CompletionItemType.KEYWORD);
        item.setLength(typed.stripLeading().length());
      }
      targets.add(item);
    }
    return Map.of("targets", targets);
  }

  private @Nullable CallFrame frameIfStopped(@Nullable Integer id) {
    return debugger.currentStop().isPresent() ? references.frame(id) : null;
  }
}
