package cldb.engine.checks;

import cldb.engine.memory.ResourceException;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;

/** Numbers the places in the source that touch shared memory, so that a shadow can name them. */
final class AccessSites {
  /** An atomic access acquires what others have published only if the kernel uses its result. */
  record AccessSite(AccessKind kind, Span span, boolean acquires, boolean hasGroupScope) {}

  private final List<AccessSite> sites = new ArrayList<>();
  private boolean anyHasGroupScope;
  private boolean anyAcquires;

  int add(AccessKind kind, Span span, boolean acquires, boolean hasGroupScope) {
    if (sites.size() == Stamps.SITES) {
      throw new ResourceException(
          "the race check follows at most " + Stamps.SITES + " memory accesses in a kernel's code");
    }
    sites.add(new AccessSite(kind, span, acquires, hasGroupScope));
    anyHasGroupScope |= hasGroupScope;
    anyAcquires |= acquires;
    return sites.size() - 1;
  }

  boolean anyHasGroupScope() {
    return anyHasGroupScope;
  }

  boolean anyAcquires() {
    return anyAcquires;
  }

  AccessSite get(int number) {
    return sites.get(number);
  }
}
