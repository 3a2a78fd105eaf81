package cldb.platform.report;

import cldb.engine.fault.Check;
import cldb.engine.fault.CheckKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The checks of kernels and of hosts together, as users choose among them. */
public final class AllChecks {
  /** The default ones come first. */
  public static final List<Check> LIST = inOrder();

  private AllChecks() {}

  public static Optional<Check> byId(String id) {
    return LIST.stream().filter(check -> check.id().equals(id)).findFirst();
  }

  public static List<String> ids() {
    return LIST.stream().map(Check::id).toList();
  }

  /** A fresh set, which the caller may change. */
  public static Set<Check> defaults() {
    Set<Check> checks = new HashSet<>(LIST);
    checks.removeIf(check -> !check.isOnByDefault());
    return checks;
  }

  /** Those among some checks that the engine makes, as a fresh set. */
  public static Set<CheckKind> ofKernels(Collection<Check> checks) {
    Set<CheckKind> kinds = EnumSet.allOf(CheckKind.class);
    kinds.retainAll(checks);
    return kinds;
  }

  private static List<Check> inOrder() {
    List<Check> checks = new ArrayList<>(List.of(CheckKind.values()));
    checks.add(checks.indexOf(CheckKind.SPOT_CHECK), HostCheck.API_ERROR);
    checks.add(HostCheck.LEAK);
    return List.copyOf(checks);
  }
}
