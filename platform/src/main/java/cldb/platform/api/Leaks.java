package cldb.platform.api;

import cldb.platform.objects.ClMemory;
import cldb.platform.objects.ClObject;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import cldb.platform.trace.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reports the objects that a process never released, with one problem for each kind. */
final class Leaks {
  private static final int MAX_NAMED = 5;

  private Leaks() {}

  static List<Problem> among(List<ClObject> objects, long pid) {
    Map<String, List<ClObject>> byKind = new LinkedHashMap<>();
    for (ClObject object : objects) {
      if (object.references() > 0) {
        byKind.computeIfAbsent(object.kind(), _ -> new ArrayList<>()).add(object);
      }
    }
    return byKind.values().stream().map(leaked -> problem(leaked, pid)).toList();
  }

  private static Problem problem(List<ClObject> leaked, long pid) {
    ClObject first = leaked.getFirst();
    boolean isSvm = first instanceof ClMemory memory && memory.isSvm();
    long bytes =
        leaked.stream()
            .mapToLong(
                object ->
                    object instanceof ClMemory memory && memory.hasOwnBytes() ? memory.size() : 0)
            .sum();
    String named =
        leaked.stream()
            .limit(MAX_NAMED)
            .map(object -> object + " from call " + object.createdBy())
            .collect(Collectors.joining(", "));
    String explanation =
        Words.count(leaked.size(), isSvm ? "SVM allocation" : first.kind())
            + (bytes > 0 ? " of " + Words.bytes(bytes) : "")
            + (leaked.size() == 1 ? " was" : " were")
            + (isSvm ? " never freed: " : " never released: ")
            + named
            + (leaked.size() > MAX_NAMED ? " and " + (leaked.size() - MAX_NAMED) + " more" : "");
    return new Problem(
        Problem.Kind.LEAK,
        Problem.EXIT,
        first.createdBy(),
        pid,
        ErrorCode.SUCCESS.toString(),
        explanation,
        leaked.stream().map(ClObject::createdAt).distinct().toList(),
        1);
  }
}
