package cldb.dap.views;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Source;
import cldb.platform.host.HostSession;
import cldb.platform.trace.ObjectView;
import cldb.platform.trace.Problem;
import cldb.platform.trace.Trace;
import cldb.platform.trace.TracedCall;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The host's trace, problems and objects. */
final class HostRequests implements Extension {
  /** How many calls the editor gets to keep when the host has ended. */
  static final int KEPT_CALLS = 10_000;

  /** A host that never releases its events has millions of objects. */
  private static final int OBJECT_LIMIT = 2000;

  private static final int PAGE_LIMIT = 1000;

  /** A race has the lines of both its commands, and a leak those of many objects. */
  private static final int LINE_LIMIT = 5;

  record TraceQuery(
      @Nullable String filter, boolean failedOnly, int start, int count, @Nullable Long around) {}

  record ProgramQuery(@Nullable String id) {}

  record Call(
      long number,
      String call,
      String args,
      String result,
      boolean failed,
      long durationNs,
      @Nullable HostLine line) {}

  record Page(int start, List<Call> calls, int matching, long dropped) {}

  record ProblemView(
      String severity,
      String call,
      long callNumber,
      String result,
      String explanation,
      long count,
      List<HostLine> lines) {}

  record ApiObject(
      String id,
      String kind,
      @Nullable String parent,
      long process,
      int references,
      long createdBy,
      @Nullable String createdIn,
      @Nullable HostLine line,
      Map<String, String> properties) {}

  record HostView(List<ProblemView> problems, List<ApiObject> objects) {}

  /** What the views keep when the adapter is gone. */
  record HostEnded(List<ProblemView> problems, List<KeptSource> sources, Page trace) {}

  /** A file, or the text that no file holds. */
  record KeptSource(String name, @Nullable String path, @Nullable String text) {}

  record ProgramSource(@Nullable Object source, String text) {}

  private final Debugger debugger;
  private final EditorClient client;
  private final Function<Source, Object> toEditor;

  /** Only an editor that has asked for these views is sent their last state. */
  private boolean watched;

  HostRequests(Debugger debugger, EditorClient client, Function<Source, Object> toEditor) {
    this.debugger = debugger;
    this.client = client;
    this.toEditor = toEditor;
  }

  @Override
  public void register(Router router) {
    router.on(
        "cldb/host",
        Router.NoArguments.class,
        (_, _) -> {
          watched = true;
          return debugger.host().map(HostRequests::view).orElse(new HostView(List.of(), List.of()));
        });
    router.on(
        "cldb/trace",
        TraceQuery.class,
        (query, _) ->
            debugger
                .host()
                .map(host -> page(host.trace(), query))
                .orElse(new Page(0, List.of(), 0, 0)));
    router.on(
        "cldb/programSource",
        ProgramQuery.class,
        (query, _) -> sourceOf(Router.required(query.id, "id")));
  }

  @Override
  public void onEvent(DebugEvent event) {
    if (watched && event instanceof DebugEvent.Exited) {
      debugger.host().ifPresent(host -> client.event("cldb/hostEnded", lastState(host)));
    }
  }

  private HostEnded lastState(HostSession host) {
    Trace.Page last = host.trace().page("", false, -KEPT_CALLS, KEPT_CALLS);
    return new HostEnded(
        view(host).problems,
        debugger.sources().stream().map(HostRequests::keep).toList(),
        view(last, last.matching() - last.calls().size()));
  }

  private static KeptSource keep(Source source) {
    return switch (source) {
      case Source.File(Path path) -> new KeptSource(source.name(), path.toString(), null);
      case Source.Embedded embedded -> new KeptSource(source.name(), null, embedded.text());
    };
  }

  private ProgramSource sourceOf(String id) {
    String text =
        debugger.host().stream()
            .flatMap(host -> host.objects().stream())
            .filter(object -> object.id().equals(id))
            .map(ObjectView::source)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(() -> new DebugException(id + " has been released, or has no source"));
    Optional<Source> source =
        debugger.sources().stream()
            .filter(candidate -> isMostOf(candidate, text))
            .min(Comparator.comparing(candidate -> candidate instanceof Source.Embedded));
    return new ProgramSource(source.map(toEditor).orElse(null), text);
  }

  /** Hosts put a few lines before or after a file, and it is still what the user wants to see. */
  private static boolean isMostOf(Source source, String program) {
    try {
      String text =
          switch (source) {
            case Source.Embedded embedded -> embedded.text();
            case Source.File(Path path) ->
                new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
          };
      return text.length() * 2L > program.length() && program.contains(text.strip());
    } catch (IOException e) {
      return false;
    }
  }

  private static Page page(Trace trace, TraceQuery query) {
    int count = Math.clamp(query.count, 0, PAGE_LIMIT);
    String filter = Objects.requireNonNullElse(query.filter, "");
    int start = Math.max(query.start, 0);
    if (query.around != null) {
      int before = trace.countBefore(query.around, filter, query.failedOnly);
      start = before < 0 ? -count : Math.max(before - count / 2, 0);
    }
    Trace.Page page = trace.page(filter, query.failedOnly, start, count);
    return view(page, start < 0 ? page.matching() - page.calls().size() : start);
  }

  private static HostView view(HostSession host) {
    return new HostView(
        host.problems().stream().map(HostRequests::view).toList(),
        host.objects().stream().limit(OBJECT_LIMIT).map(HostRequests::view).toList());
  }

  private static Page view(Trace.Page page, int start) {
    return new Page(
        start,
        page.calls().stream().map(HostRequests::view).toList(),
        page.matching(),
        page.dropped());
  }

  private static Call view(TracedCall call) {
    String args =
        call.args().entrySet().stream().map(Object::toString).collect(Collectors.joining(", "));
    String result =
        call.failed() ? call.result() : Objects.requireNonNullElse(call.returned(), call.result());
    return new Call(
        call.number(),
        call.call(),
        args,
        result,
        call.failed(),
        call.durationNs(),
        HostLine.of(call.stack()));
  }

  private static ProblemView view(Problem problem) {
    String severity =
        switch (problem.kind()) {
          case FAILED_CALL, INTERNAL_ERROR, RACE -> "error";
          case WARNING, LEAK -> "warning";
        };
    return new ProblemView(
        severity,
        problem.call(),
        problem.callNumber(),
        problem.result(),
        problem.explanation(),
        problem.count(),
        problem.stacks().stream()
            .limit(LINE_LIMIT)
            .map(HostLine::of)
            .filter(Objects::nonNull)
            .distinct()
            .toList());
  }

  private static ApiObject view(ObjectView object) {
    ObjectView.Creation made = object.creation();
    return new ApiObject(
        object.id(),
        object.kind(),
        object.parent(),
        object.process(),
        object.references(),
        made == null ? 0 : made.number(),
        made == null ? null : made.call(),
        made == null ? null : HostLine.of(made.stack()),
        object.properties());
  }
}
