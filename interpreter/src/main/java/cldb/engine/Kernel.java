package cldb.engine;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.schedule.Schedule;
import cldb.frontend.profile.Profile;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One kernel of a program. */
public final class Kernel {
  private final Program program;
  private final FunctionDefinition definition;
  private final Map<Object, Object> derived = new ConcurrentHashMap<>();

  private final @Nullable Function rewritten;

  Kernel(Program program, FunctionDefinition definition) {
    this(program, definition, null);
  }

  private Kernel(Program program, FunctionDefinition definition, @Nullable Function rewritten) {
    this.rewritten = rewritten;
    this.program = program;
    this.definition = definition;
  }

  public Program program() {
    return program;
  }

  public FunctionDefinition definition() {
    return definition;
  }

  public String name() {
    return definition.name();
  }

  public List<Variable> parameters() {
    return definition.parameters();
  }

  public Function function() {
    return rewritten == null ? program.function(definition) : rewritten;
  }

  /** The same kernel with other code, which was rewritten from its {@link #function}. */
  public Kernel withCode(Function code) {
    return new Kernel(program, definition, code);
  }

  /** The lanes of a full sub-group. */
  public int subGroupSize() {
    int required = definition.attributes().requiredSubGroupSize();
    return required != 0 ? required : program.profile().subGroupSize();
  }

  /** The same for each launch, so that a capture runs as it did in its host. */
  Schedule schedule() {
    Profile profile = program.profile();

    return new Schedule(subGroupSize(), profile.lockstep(), profile.chaos());
  }

  /** The bytes of the local variables that it declares, not counting arguments. */
  public long localMemorySize() {
    return memorySize(AddressSpace.LOCAL);
  }

  /** The bytes of one work-item's variables that live in memory. */
  public long privateMemorySize() {
    return memorySize(AddressSpace.PRIVATE);
  }

  private long memorySize(AddressSpace space) {
    long size = 0;
    for (Function function : function().reachable()) {
      for (MemoryVariable variable : function.memory()) {
        size += variable.space() == space && !variable.name().isEmpty() ? variable.size() : 0;
      }
    }
    return size;
  }

  /** For the tiers: keeps code that was made from this kernel for as long as the kernel lives. */
  public <T> T derived(Object key, Class<T> type, Supplier<T> make) {
    return type.cast(derived.computeIfAbsent(key, _ -> make.get()));
  }

  @Override
  public String toString() {
    return name();
  }
}
