package cldb.dap;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.debugger.DebugEvent;
import cldb.debugger.Debugger;
import cldb.debugger.session.DebugSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** A DAP client that sends its requests in the order that VS Code does. */
public final class Editor extends Wire {
  private final Map<Integer, Json> breakpoints = new TreeMap<>();
  private final Json capabilities;
  private int thread;

  public Editor(Object... abilities) {
    this(DebugSession::new, abilities);
  }

  Editor(Function<Consumer<DebugEvent>, Debugger> debuggers, Object... abilities) {
    super(debuggers);
    capabilities = initialize(abilities);
  }

  /** An editor that has started {@code cldb dap}. */
  public Editor(Process adapter) {
    super(adapter);
    capabilities = initialize();
  }

  private Json initialize(Object... abilities) {
    Json usual = Json.of("adapterID", "cldb", "supportsProgressReporting", true).with(abilities);
    Json answer = reply(send("initialize", usual)).get("body");
    event("initialized");
    return answer;
  }

  Json capabilities() {
    return capabilities;
  }

  /** A source breakpoint at a mark. */
  public static Json at(Path file, String mark, Object... settings) {
    return Json.of("line", Fixtures.lineOf(file, mark)).with(settings);
  }

  public List<Json> setBreakpoints(Path file, Json... points) {
    return request(
            "setBreakpoints", "source", Json.of("path", file), "breakpoints", List.of(points))
        .list("breakpoints");
  }

  /** Turns on the default checks and these. */
  void check(String... more) {
    var filters = new ArrayList<>(List.of(more));
    capabilities.list("exceptionBreakpointFilters").stream()
        .filter(filter -> filter.flag("default"))
        .forEach(filter -> filters.add(filter.text("filter")));
    request("setExceptionBreakpoints", "filters", filters);
  }

  Json tryToStart(Json configuration) {
    int launch = send(configuration.has("listen") ? "attach" : "launch", configuration);
    request("configurationDone");
    return reply(launch);
  }

  public void start(Json configuration) {
    Json reply = tryToStart(configuration);
    assertTrue(reply.flag("success"), () -> reply.text("message"));
  }

  /** Runs to a breakpoint with this condition, which is then taken away. */
  public void runTo(Json configuration, Path file, String mark, String condition) {
    setBreakpoints(file, at(file, mark, "condition", condition));
    start(configuration);
    assertEquals("breakpoint", stopped().text("reason"));
    setBreakpoints(file);
  }

  public Json stopped() {
    Json message = event("stopped", "terminated");
    assertEquals("stopped", message.text("event"), this::output);
    thread = message.get("body").number("threadId");
    return message.get("body");
  }

  public Json step(String command, Object... more) {
    Json reply = reply(send(command, Json.of("threadId", thread).with(more)));
    assertTrue(reply.flag("success"), reply::toString);
    return stopped();
  }

  /** Waits for the end, with no stop on the way, and returns the exit code. */
  public int ended() {
    Json message = event("exited", "stopped");
    assertEquals("exited", message.text("event"), message::toString);
    event("terminated");
    return message.get("body").number("exitCode");
  }

  public int finish() {
    request("continue", "threadId", thread);
    return ended();
  }

  public List<Json> frames() {
    return request("stackTrace", "threadId", thread).list("stackFrames");
  }

  int frame() {
    return frames().getFirst().number("id");
  }

  public int line() {
    return frames().getFirst().number("line");
  }

  public void assertAt(Path file, String mark) {
    Json top = frames().getFirst();
    assertEquals(
        file + ":" + Fixtures.lineOf(file, mark),
        top.get("source").text("path") + ":" + top.number("line"));
  }

  /** The text of the innermost frame's source, which no file holds. */
  String shownText() {
    Json source = frames().getFirst().get("source");
    return request("source", "source", source, "sourceReference", source.number("sourceReference"))
        .text("content");
  }

  Json evaluate(String expression) {
    return request("evaluate", "expression", expression, "frameId", frame(), "context", "watch");
  }

  public String value(String expression) {
    return evaluate(expression).text("result");
  }

  public String console(String line) {
    return request("evaluate", "expression", line, "context", "repl").text("result");
  }

  /** Runs a console command that moves. */
  public Json go(String command) {
    console(command);
    return stopped();
  }

  Json scope(String name) {
    return request("scopes", "frameId", frame()).list("scopes").stream()
        .filter(scope -> scope.text("name").equals(name))
        .findFirst()
        .orElseThrow();
  }

  Map<String, Json> children(Json parent, Object... paging) {
    var children = new LinkedHashMap<String, Json>();
    Json arguments =
        Json.of("variablesReference", parent.number("variablesReference")).with(paging);
    reply(send("variables", arguments))
        .get("body")
        .list("variables")
        .forEach(child -> children.put(child.text("name"), child));
    return children;
  }

  /** The children as "name=value", in order. */
  List<String> listing(Json parent, Object... paging) {
    return children(parent, paging).values().stream()
        .map(child -> child.text("name") + "=" + child.text("value"))
        .toList();
  }

  void set(Json parent, String name, String value) {
    request(
        "setVariable",
        "variablesReference",
        parent.number("variablesReference"),
        "name",
        name,
        "value",
        value);
  }

  Json exception() {
    return request("exceptionInfo", "threadId", thread);
  }

  /** Every breakpoint as it was last reported. */
  List<Json> breakpoints() {
    return List.copyOf(breakpoints.values());
  }

  @Override
  void received(Json message) {
    Json body = message.get("body");
    if (message.text("event").equals("breakpoint")) {
      breakpoints.put(body.get("breakpoint").number("id"), body.get("breakpoint"));
    } else if (message.text("command").matches("set.*Breakpoints") && body.has("breakpoints")) {
      body.list("breakpoints").forEach(point -> breakpoints.put(point.number("id"), point));
    }
  }
}
