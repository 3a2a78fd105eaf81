package cldb.platform.api;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * The table of calls, by their slots in the ICD loader's dispatch table. It gives the dispatch,
 * what the driver sends along, the trace, and the names of parameters in messages. Each class of
 * calls declares its own rows. The driver has a stub for every slot already, so a call that cldb
 * lacks is added by moving its row out of {@link AbsentFeatures}.
 */
final class ApiFunctions {
  /** How every {@code clGet...Info} ends. A declaration may give its name instead. */
  private static final String QUERY =
      "name param_name, size param_value_size, pointer param_value, pointer param_value_size_ret";

  /** How every {@code clEnqueue...} ends, or nearly ends. It too may go by its name. */
  private static final String EVENTS =
      "uint num_events_in_wait_list, handles[num_events_in_wait_list] event_wait_list, pointer"
          + " event";

  static final List<ApiFunction> TABLE = new ApiFunctions().declareAll();

  private final List<ApiFunction> rows = new ArrayList<>();

  private ApiFunctions() {}

  void add(int slot, String declaration, Consumer<Call> body) {
    rows.add(
        new ApiFunction(slot, declaration.replace("QUERY", QUERY).replace("EVENTS", EVENTS), body));
  }

  private List<ApiFunction> declareAll() {
    PlatformCalls.declare(this);
    ContextCalls.declare(this);
    QueueCalls.declare(this);
    ReferenceCalls.declare(this);
    BufferCalls.declare(this);
    BufferCommands.declare(this);
    ImageCalls.declare(this);
    ImageCommands.declare(this);
    MapCommands.declare(this);
    SvmCalls.declare(this);
    SvmCommands.declare(this);
    SamplerCalls.declare(this);
    ProgramCalls.declare(this);
    BuildCalls.declare(this);
    KernelCalls.declare(this);
    KernelArguments.declare(this);
    LaunchCommands.declare(this);
    EventCalls.declare(this);
    AbsentFeatures.declare(this);
    rows.sort(Comparator.comparingInt(function -> function.slot));
    return List.copyOf(rows);
  }
}
