package cldb.platform.launchfile;

import cldb.engine.Kernel;
import cldb.engine.Program;
import cldb.engine.bytecode.Location;
import cldb.engine.memory.AllocationIds;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.Type;
import cldb.platform.data.Elements;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The variables of a kernel's program that keep their values from one launch to the next. */
final class ProgramVariables {
  static final String ATTRIBUTE = "programVariables";

  static final String UNNAMED = "compound-literal";

  private final Kernel kernel;

  /** Static variables may share a name. The second is then {@code name-2}, and so on. */
  private final Map<String, Variable> byName;

  ProgramVariables(Kernel kernel) {
    this.kernel = kernel;
    byName = byName(kernel.program().unit().variables());
  }

  /** Those that a launch file can set, under the names that it knows them by. */
  static Map<String, Variable> byName(List<Variable> variables) {
    Map<String, Variable> byName = new LinkedHashMap<>();
    for (Variable variable : variables) {
      if (variable.space() == AddressSpace.GLOBAL && !variable.declared().isConst()) {
        String stem = variable.isSynthetic() ? UNNAMED : variable.name();
        String name = stem;
        for (int n = 2; byName.putIfAbsent(name, variable) != null; n++) {
          name = stem + "-" + n;
        }
      }
    }
    return byName;
  }

  List<String> names() {
    return List.copyOf(byName.keySet());
  }

  /** Gives variables the contents that a launch file has for them, in place of their own. */
  void set(Attribute values) {
    values.members().forEach(this::set);
  }

  /** Returns those that no longer have their first values. */
  Map<String, Elements> changed() {
    var changed = new LinkedHashMap<String, Elements>();
    var sameIds = new AllocationIds(kernel.program().firstVariableId());
    Kernel fresh =
        new Program(kernel.program().unit(), sameIds).kernel(kernel.name()).orElseThrow();
    byName.forEach(
        (name, variable) -> {
          if (memory(kernel, variable).mismatch(memory(fresh, variable)) >= 0) {
            changed.put(name, elements(variable));
          }
        });
    return changed;
  }

  private void set(String name, Attribute value) {
    Variable variable = byName.get(name);
    if (variable == null) {
      throw value.unknown("program-scope variable", name, byName.keySet());
    }
    Elements target = elements(variable);
    target.memory().fill((byte) 0);
    if (value.json().isJsonPrimitive()) {
      Patterns.fill(value, target);
      return;
    }
    if (!value.json().isJsonArray()) {
      value.allowOnly(InitialContents.attributesAnd(), "attribute");
    }
    InitialContents.of(value, target.type()).fill(target);
  }

  private Elements elements(Variable variable) {
    Type type = variable.type() instanceof ArrayType array ? array.innermost() : variable.type();
    return new Elements(type, memory(kernel, variable));
  }

  private static MemorySegment memory(Kernel of, Variable variable) {
    var location = (Location.InMemory) of.program().locate(variable, of.function());
    return Objects.requireNonNull(location.variable().storage()).segment();
  }
}
