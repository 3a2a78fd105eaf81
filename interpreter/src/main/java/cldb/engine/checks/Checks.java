package cldb.engine.checks;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instrumentation;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.VariableTable;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Spots;
import cldb.engine.memory.ResourceException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A kernel with the requested checks woven into it and into all that it calls. */
public final class Checks implements Instrumentation {
  private final Set<CheckKind> kinds;
  private final Set<CheckKind> lenient;
  private final VariableTable table;
  private final boolean tracksBuffers;
  private final AccessSites accesses = new AccessSites();
  private final UnsetOrigins origins = new UnsetOrigins();
  private final Map<Function, Function> helpers = new HashMap<>();
  private final Map<Function, ShadowRegisters> shadowRegisters = new HashMap<>();
  private final Literals literals = new Literals();
  private final Function kernel;

  private Checks(
      Function original,
      Set<CheckKind> kinds,
      Set<CheckKind> lenient,
      VariableTable table,
      boolean tracksBuffers) {
    this.tracksBuffers = tracksBuffers;
    this.kinds = kinds;
    this.lenient = lenient;
    this.table = table;
    if (tracksValues()) {
      origins.addLocalMemory(original);
    }
    for (Function helper : calleesFirst(original)) {
      helpers.put(helper, rewrite(helper, false));
    }
    kernel = rewrite(original, true);
  }

  /**
   * Gives null when the kinds need no code beyond what every kernel has.
   *
   * @param lenient those of the kinds that run as part of {@code spot-check}
   * @param tracksBuffers whether a buffer or an image lacks values when the launch begins
   */
  public static @Nullable Instrumentation instrument(
      Function kernel,
      Set<CheckKind> kinds,
      Set<CheckKind> lenient,
      VariableTable table,
      boolean tracksBuffers) {
    Set<CheckKind> wanted = EnumSet.complementOf(EnumSet.copyOf(CheckKind.defaults()));
    wanted.retainAll(kinds);
    return wanted.isEmpty() ? null : new Checks(kernel, wanted, lenient, table, tracksBuffers);
  }

  @Override
  public Function kernel() {
    return kernel;
  }

  @Override
  public boolean needsOrder() {
    return findsRaces() || tracksValues();
  }

  @Override
  public boolean comparesAtomics() {
    return accesses.anyHasGroupScope();
  }

  @Override
  public Shadow start(Layout layout, Spots spots) {
    ShadowMemory memory = new ShadowMemory();
    Coverage values = new Coverage(CheckKind.UNINITIALIZED, spots);
    CheckKind widest =
        kinds.contains(CheckKind.SAME_VALUE_RACE) ? CheckKind.SAME_VALUE_RACE : CheckKind.DATA_RACE;
    try {
      return new LaunchShadow(
          memory,
          findsRaces()
              ? new RaceDetector(memory, layout, accesses, kinds, new Coverage(widest, spots))
              : null,
          tracksValues() ? new UninitializedBytes(memory, layout, origins, values) : null,
          origins,
          shadowRegisters,
          literals,
          values);
    } catch (ResourceException e) {
      memory.close();
      throw e;
    }
  }

  private boolean findsRaces() {
    return kinds.contains(CheckKind.DATA_RACE) || kinds.contains(CheckKind.SAME_VALUE_RACE);
  }

  private boolean tracksValues() {
    return kinds.contains(CheckKind.UNINITIALIZED);
  }

  /** The one place that ties a kind of check to its code. */
  private List<Weaver> weaversOf(
      CheckKind kind,
      Function function,
      CodeBuilder code,
      @Nullable ShadowRegisters shadows,
      boolean isEntry) {
    return switch (kind) {
      case DATA_RACE ->
          List.of(new RaceWeaver(code, function, accesses, isEntry, lenient.contains(kind)));
      case SAME_VALUE_RACE ->
          kinds.contains(CheckKind.DATA_RACE)
              ? List.of()
              : List.of(new RaceWeaver(code, function, accesses, isEntry, false));
      case UNINITIALIZED ->
          List.of(
              new UninitializedWeaver(
                  code,
                  function,
                  Objects.requireNonNull(shadows),
                  origins,
                  literals,
                  isEntry,
                  lenient.contains(kind)));
      case NAN -> List.of(new NanWeaver(code, function, literals));
      case PORTABILITY -> List.of(new PortabilityWeaver(code, function, isEntry));
      case OVERFLOW -> List.of(new OverflowWeaver(code));
      // Every kernel's code has these.
      case OUT_OF_BOUNDS, NULL_POINTER, MISALIGNED, READ_ONLY -> List.of();
      case DIVISION_BY_ZERO, BARRIER_DIVERGENCE, INACTIVE_LANE -> List.of();
      // It is two of the above, in a rehearsal.
      case SPOT_CHECK -> List.of();
    };
  }

  private Function rewrite(Function function, boolean isEntry) {
    CodeBuilder code = CodeBuilder.rewriting(function, table);
    ShadowRegisters shadows =
        tracksValues() ? new ShadowRegisters(function, code, isEntry, tracksBuffers) : null;
    List<Weaver> weavers = new ArrayList<>();
    for (CheckKind kind : kinds) {
      weavers.addAll(weaversOf(kind, function, code, shadows, isEntry));
    }
    weavers.forEach(Weaver::enter);
    for (int i = 0; i < function.code().size(); i++) {
      code.at(function.sites().get(i));
      Instruction instruction = function.code().get(i);
      if (instruction instanceof Instruction.Call call) {
        Function callee = Objects.requireNonNull(helpers.get(call.callee()));
        instruction = new Instruction.Call(call.targets(), callee, call.arguments());
      }
      for (Weaver weaver : weavers) {
        instruction = weaver.before(instruction);
      }
      code.add(instruction);
      for (Weaver weaver : weavers) {
        weaver.after(instruction, i);
      }
    }
    if (shadows == null) {
      return code.build(function.results());
    }
    List<Kind> results = new ArrayList<>(function.results());
    results.addAll(Collections.nCopies(results.size(), Kind.I32));
    Function rewritten = code.build(results);
    shadowRegisters.put(rewritten, shadows);
    return rewritten;
  }

  /** All that the kernel calls, each after its own callees. Call chains can outgrow the stack. */
  private static Set<Function> calleesFirst(Function kernel) {
    Set<Function> done = new LinkedHashSet<>();
    Deque<Function> waiting = new ArrayDeque<>(kernel.callees());
    while (!waiting.isEmpty()) {
      Function function = waiting.element();
      if (done.containsAll(function.callees())) {
        done.add(waiting.pop());
      } else {
        function.callees().forEach(waiting::push);
      }
    }
    return done;
  }
}
