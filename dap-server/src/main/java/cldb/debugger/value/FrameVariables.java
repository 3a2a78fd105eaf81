package cldb.debugger.value;

import cldb.debugger.Value;
import cldb.debugger.VariableGroup;
import cldb.engine.bytecode.Components;
import cldb.engine.bytecode.Geometry;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Pointers;
import cldb.engine.replay.Event;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts what a frame can see into the groups that the user is shown. */
final class FrameVariables {
  private final FrameCursor frame;
  private final Map<VariableGroup.Kind, List<Value>> groups = new TreeMap<>();

  FrameVariables(FrameCursor frame) {
    this.frame = frame;
  }

  List<VariableGroup> groups(Event.@Nullable Returned returned) {
    group(VariableGroup.Kind.LOCALS);
    group(VariableGroup.Kind.ARGUMENTS);
    if (returned != null) {
      addResult(returned);
    }
    List<Variable> inScope = frame.codePoint().scope().variables();
    inScope.forEach(this::add);
    Set<String> names = frame.codePoint().scope().names();
    for (Variable variable : frame.access().program().program().unit().variables()) {
      if (names.contains(variable.name())
          && inScope.stream().noneMatch(own -> own.name().equals(variable.name()))) {
        add(variable);
      }
    }
    addLocalArguments();
    addGeometry();
    return groups.entrySet().stream()
        .map(group -> new VariableGroup(group.getKey(), List.copyOf(group.getValue())))
        .toList();
  }

  private void addResult(Event.Returned returned) {
    FunctionDefinition callee = returned.function().definition();
    if (callee != null && callee.result() != VoidType.VOID) {
      ValueStorage result = new ValueStorage.Temporary(returned.value());
      group(VariableGroup.Kind.LOCALS)
          .add(new KernelValue("(return) " + callee.name(), "", callee.result(), result, frame));
    }
  }

  private void add(Variable variable) {
    if (variable.isSynthetic()) {
      return;
    }
    VariableGroup.Kind kind =
        switch (variable.storage()) {
          case AUTOMATIC -> VariableGroup.Kind.LOCALS;
          case PARAMETER -> VariableGroup.Kind.ARGUMENTS;
          case WORK_GROUP -> VariableGroup.Kind.LOCAL_MEMORY;
          case PROGRAM -> VariableGroup.Kind.CONSTANTS;
        };
    String name = variable.name();
    group(kind).add(new KernelValue(name, name, variable.type(), frame.storageOf(variable), frame));
  }

  /** The kernel's local arguments, whole, also from a helper that cannot name them. */
  private void addLocalArguments() {
    List<Variable> parameters =
        frame.access().look(execution -> execution.launch().kernel().parameters());
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).type() instanceof PointerType type
          && type.space() == AddressSpace.LOCAL) {
        long start = Pointers.start(Pointers.FIRST_ARGUMENT + i);
        Type element = type.pointee().size() > 0 ? type.pointee() : ScalarType.UCHAR;
        long length = frame.allocation(start).map(Allocation::size).orElse(0L) / element.size();
        group(VariableGroup.Kind.LOCAL_MEMORY)
            .add(
                new KernelValue(
                    parameters.get(i).name(),
                    "",
                    new ArrayType(element, length),
                    new ValueStorage.InMemory(start),
                    frame));
      }
    }
  }

  private void addGeometry() {
    int dimensions = frame.access().look(execution -> execution.launch().range().dimensions());
    Type type = ScalarType.ULONG.withComponents(dimensions);
    for (Geometry query :
        List.of(
            Geometry.GLOBAL_ID,
            Geometry.LOCAL_ID,
            Geometry.GROUP_ID,
            Geometry.GLOBAL_SIZE,
            Geometry.LOCAL_SIZE,
            Geometry.NUM_GROUPS,
            Geometry.GLOBAL_OFFSET)) {
      long[] components =
          frame.inWorkItem(
              view ->
                  IntStream.range(0, dimensions).mapToLong(d -> view.query(query, d)).toArray());
      String name = query.name().toLowerCase(Locale.ROOT);
      String path = dimensions == 1 ? "get_" + name + "(0)" : "";
      group(VariableGroup.Kind.WORK_ITEM)
          .add(
              new KernelValue(
                  name,
                  path,
                  type,
                  new ValueStorage.Temporary(Components.toBytes(type, components)),
                  frame));
    }
  }

  private List<Value> group(VariableGroup.Kind kind) {
    return groups.computeIfAbsent(kind, _ -> new ArrayList<>());
  }
}
