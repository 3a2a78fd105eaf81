package cldb.engine.builtins;

import java.util.List;

/** How a built-in becomes bytecode. */
interface Expansion {
  /** Emits the call and gives the components of its result, none for void. */
  List<Scalar> expand(BuiltinCall call);
}
