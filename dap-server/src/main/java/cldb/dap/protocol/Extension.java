package cldb.dap.protocol;

import cldb.debugger.DebugEvent;

/** A group of requests and events. */
public interface Extension {
  void register(Router router);

  /** Hears the debugger on the worker thread. Output and progress do not come here. */
  default void onEvent(DebugEvent event) {}
}
