package cldb.engine.sharing;

import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.jit.Hook;
import cldb.engine.jit.Variant;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.SvmAllocation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/**
 * Remembers the {@link Verdict}s on a kernel's last launches. Hosts launch a kernel again and again
 * with the same sizes, though often with other buffers.
 */
final class Verdicts {
  /** Covers the passes of a sort or the levels of a pyramid. */
  private static final int KEPT = 256;

  /** The premises of a launch with more SVM allocations are not worth their memory. */
  private static final int MOST_SVM = 64;

  /** A launch with fewer work-items is over before a close survey would be. */
  private static final int LEAST_ITEMS = 2048;

  /** The least recently used first. */
  private final LinkedHashMap<List<?>, Verdict> known = new LinkedHashMap<>(4, 0.75f, true);

  /** How many launches have wanted a close survey since one last helped. */
  private long inVain;

  private Verdicts() {}

  static Verdict of(BoundLaunch launch, List<Hook> hooks) {
    return launch
        .launch()
        .kernel()
        .derived(Verdicts.class, Verdicts.class, Verdicts::new)
        .lookUp(launch, hooks);
  }

  private synchronized Verdict lookUp(BoundLaunch launch, List<Hook> hooks) {
    if (launch.launch().svm().size() > MOST_SVM) {
      return judge(launch, hooks);
    }
    List<?> premises = List.of(premises(launch), new Variant(hooks, false));
    Verdict verdict = known.get(premises);
    if (verdict == null) {
      verdict = judge(launch, hooks);
      known.put(premises, verdict);
      if (known.size() > KEPT) {
        known.pollFirstEntry();
      }
    }
    return verdict;
  }

  private Verdict judge(BoundLaunch launch, List<Hook> hooks) {
    Verdict verdict = new Verdict(new Survey(launch, hooks));
    NdRange range = launch.range();
    if (verdict.isHarmless() || range.groupCount() < LEAST_ITEMS / range.groupSize()) {
      return verdict;
    }
    // Where it keeps being in vain, it is tried ever more rarely.
    if (Long.bitCount(++inVain) > 1) {
      return verdict;
    }
    Optional<Verdict> closer =
        Survey.closely(launch, hooks).map(Verdict::new).filter(Verdict::isHarmless);
    inVain = closer.isPresent() ? 0 : inVain;
    return closer.orElse(verdict);
  }

  /** All that a {@link Survey} learns from a launch. */
  private static List<?> premises(BoundLaunch launch) {
    NdRange range = launch.range();
    List<Object> premises =
        new ArrayList<>(List.of(range.dimensions(), range.schedule().subGroupSize()));
    for (int d = 0; d < 3; d++) {
      premises.add(List.of(range.globalOffset(d), range.globalSize(d), range.localSize(d)));
    }
    // An argument's buffer may lie in SVM that no argument points to.
    List<Buffer> roots = new ArrayList<>();
    for (SvmAllocation svm : launch.launch().svm()) {
      roots.add(svm.buffer().root());
      premises.add(List.of(svm.address(), svm.end()));
    }
    List<Register> parameters = launch.launch().kernel().function().parameters();
    for (int component = 0; component < parameters.size(); component++) {
      Kind kind = parameters.get(component).kind();
      long bits = IndexArithmetic.isInteger(kind) ? launch.parameter(component) : 0;
      Allocation target = kind == Kind.I64 ? launch.memory().at(bits) : null;
      Buffer buffer = target == null ? null : target.buffer();
      if (target == null || buffer == null) {
        premises.add(bits);
        continue;
      }
      roots.add(buffer.root());
      premises.add(List.of(target.slot(), target.space(), roots.indexOf(buffer.root())));
      premises.add(List.of(buffer.offsetInRoot(), buffer.size(), target.offsetOf(bits)));
      Image image = target.image();
      if (image != null) {
        premises.add(List.of(image.width(), image.height(), image.depth()));
        premises.add(List.of(image.pixelSize(), image.rowPitch(), image.slicePitch()));
      }
    }
    return premises;
  }
}
