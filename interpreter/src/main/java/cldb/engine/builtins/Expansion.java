package cldb.engine.builtins;

import java.util.List;

/** How a built-in becomes bytecode. */
interface Expansion {
  /** Emits the call and gives the lanes of its result, none for void. */
  List<Lane> expand(BuiltinCall call);
}
