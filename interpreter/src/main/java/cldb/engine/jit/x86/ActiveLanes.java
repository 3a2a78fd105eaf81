package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.VBLENDVPS;
import static cldb.engine.jit.x86.Mnemonic.VPAND;

import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.x86.MachineOperand.Immediate;
import org.jspecify.annotations.Nullable;

/**
 * The lanes that run a block, of which there is at least one.
 *
 * @param mask absent where all lanes run
 * @param bits one for each lane that runs
 */
record ActiveLanes(@Nullable Virtual mask, MachineOperand bits) {
  static final int ALL_BITS = (1 << VectorFrame.LANES) - 1;
  static final ActiveLanes ALL = new ActiveLanes(null, new Immediate(ALL_BITS));

  MachineOperand asMask(MachineCode code) {
    return mask == null ? code.eachInt(-1) : mask;
  }

  /** A vector with zeros in the other lanes. */
  MachineOperand among(MachineCode code, MachineOperand vector) {
    return mask == null ? vector : code.vector(VPAND, vector, mask);
  }

  /** One vector in these lanes, and another in the rest. */
  MachineOperand choose(MachineCode code, MachineOperand here, MachineOperand elsewhere) {
    return mask == null ? here : code.vector(VBLENDVPS, elsewhere, here, mask);
  }
}
