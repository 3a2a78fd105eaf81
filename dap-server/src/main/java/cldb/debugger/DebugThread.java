package cldb.debugger;

import cldb.engine.fault.WorkItemId;
import org.jspecify.annotations.Nullable;

/** A work-item, or the host, which has no {@code workItem}. */
public record DebugThread(int id, String name, @Nullable WorkItemId workItem, boolean pinned) {}
