package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.MOV;
import static cldb.engine.jit.x86.Mnemonic.MOVSX_BYTE;
import static cldb.engine.jit.x86.Mnemonic.MOVSX_SHORT;
import static cldb.engine.jit.x86.Mnemonic.MOVZX_BYTE;
import static cldb.engine.jit.x86.Mnemonic.MOVZX_SHORT;
import static cldb.engine.jit.x86.Mnemonic.VMOVUPS;
import static cldb.engine.jit.x86.Mnemonic.VPAND;
import static cldb.engine.jit.x86.Mnemonic.VPBLENDD;
import static cldb.engine.jit.x86.Mnemonic.VPBROADCASTD;
import static cldb.engine.jit.x86.Mnemonic.VPBROADCASTQ;
import static cldb.engine.jit.x86.Mnemonic.VPINSRB;
import static cldb.engine.jit.x86.Mnemonic.VPINSRW;
import static cldb.engine.jit.x86.Mnemonic.VPMASKMOVD;
import static cldb.engine.jit.x86.Mnemonic.VPMOVZXBD;
import static cldb.engine.jit.x86.Mnemonic.VPMOVZXWD;
import static cldb.engine.jit.x86.Mnemonic.VPOR;
import static cldb.engine.jit.x86.Mnemonic.VPSLLD;
import static cldb.engine.jit.x86.Mnemonic.VPSRAD;
import static cldb.engine.jit.x86.Mnemonic.VPSRLD;

import cldb.engine.bytecode.Cell;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.MemoryAccess;
import cldb.engine.jit.vector.Node;
import cldb.engine.jit.x86.MachineOperand.Address;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Writes loads. One gives a vector for each word that a lane reads, or else the two vectors of a
 * single long. Lanes that lie apart are read one by one, which most processors do faster than their
 * own gather.
 */
final class Loads {
  private static final int WORD = Integer.BYTES;
  private static final int QUAD = 4 * WORD;
  private static final int HALF_LANES = VectorFrame.LANES / 2;

  private final MachineCode code;
  private final Values values;

  Loads(MachineCode code, Values values) {
    this.code = code;
    this.values = values;
  }

  void load(Node node, ActiveLanes active) {
    if (node.isUniform()) {
      return;
    }
    Addresses at = new Addresses(code, values, node, active);
    boolean isOneLong = node.access().cell().size() == Long.BYTES && at.size == Long.BYTES;
    long stride = at.likelyStride();
    if (at.areRegular() || (at.areNeighbours() && node.access().slot() == MemoryAccess.FRAME)) {
      values.setVectors(node, regular(at.prefetched(at.first()), stride, at.size, isOneLong));
    } else if (at.areNeighbours() && at.size == WORD) {
      values.setVector(
          node, code.vector(VPMASKMOVD, active.asMask(code), at.prefetched(at.first())));
    } else if (at.varies() && stride != 0 && stride != at.size) {
      values.setVectors(node, scattered(at.readable(), at.size, isOneLong));
    } else {
      MachineInstruction irregular = MachineInstruction.label();
      List<MachineOperand> result =
          regular(at.prefetched(at.firstIfRegular(irregular)), stride, at.size, isOneLong);
      code.aside(
          irregular,
          true,
          () -> {
            List<MachineOperand> gathered = scattered(at.readable(), at.size, isOneLong);
            for (int word = 0; word < result.size(); word++) {
              code.move((Virtual) result.get(word), gathered.get(word));
            }
          });
      values.setVectors(node, result);
    }
  }

  /** Each result has a register of its own. */
  private List<MachineOperand> regular(Address first, long stride, int size, boolean isOneLong) {
    if (stride == 0 && size % WORD == 0) {
      List<MachineOperand> words = new ArrayList<>();
      for (int at = 0; at < size; at += WORD) {
        words.add(
            isOneLong
                ? code.vector(VPBROADCASTQ, first)
                : code.vector(VPBROADCASTD, first.plus(at)));
      }
      return words;
    }
    if (stride != size || size > Long.BYTES || Integer.bitCount(size) != 1) {
      return scattered(lane -> first.plus(lane * stride), size, isOneLong);
    }
    Virtual lower =
        code.vector(
            size == Byte.BYTES ? VPMOVZXBD : size == Short.BYTES ? VPMOVZXWD : VMOVUPS, first);
    if (size < Long.BYTES) {
      return List.of(lower);
    }
    Virtual upper = code.vector(VMOVUPS, first.plus(MachineCode.VECTOR_BYTES));
    return isOneLong
        ? List.of(lower, upper)
        : List.of(code.evenOrOdd(lower, upper, false), code.evenOrOdd(lower, upper, true));
  }

  private List<MachineOperand> scattered(IntFunction<Address> lanes, int size, boolean isOneLong) {
    if (isOneLong) {
      return List.of(
          cells(lanes, 0, Long.BYTES),
          cells(lane -> lanes.apply(HALF_LANES + lane), 0, Long.BYTES));
    }
    List<MachineOperand> words = new ArrayList<>();
    int at = 0;
    for (; at + QUAD <= size; at += QUAD) {
      List<MachineOperand> rows = new ArrayList<>();
      for (int lane = 0; lane < HALF_LANES; lane++) {
        rows.add(
            code.joinHalves(
                code.half(VMOVUPS, null, lanes.apply(lane).plus(at)),
                lanes.apply(HALF_LANES + lane).plus(at)));
      }
      words.addAll(code.transpose(rows));
    }
    for (; at + WORD <= size; at += WORD) {
      words.add(cells(lanes, at, WORD));
    }
    if (at < size) {
      Virtual rest = smallCells(lanes, at, size - at >= Short.BYTES);
      words.add(
          size - at <= Short.BYTES
              ? rest
              : code.vector(
                  VPOR,
                  rest,
                  code.shift(VPSLLD, smallCells(lanes, at + Short.BYTES, false), Short.SIZE)));
    }
    return words;
  }

  /** As many ints or longs as a vector holds. */
  private Virtual cells(IntFunction<Address> lanes, int within, int size) {
    Mnemonic broadcast = size == WORD ? VPBROADCASTD : VPBROADCASTQ;
    Virtual all = code.vector(broadcast, lanes.apply(0).plus(within));
    for (int lane = 1; lane < MachineCode.VECTOR_BYTES / size; lane++) {
      all =
          code.vector(
              VPBLENDD,
              all,
              code.vector(broadcast, lanes.apply(lane).plus(within)),
              size == WORD ? 1 << lane : 3 << 2 * lane);
    }
    return all;
  }

  private Virtual smallCells(IntFunction<Address> lanes, int within, boolean areShorts) {
    MachineOperand packed = code.eachInt(0);
    for (int lane = 0; lane < VectorFrame.LANES; lane++) {
      packed =
          code.vector(
              areShorts ? VPINSRW : VPINSRB, false, packed, lanes.apply(lane).plus(within), lane);
    }
    return code.vector(areShorts ? VPMOVZXWD : VPMOVZXBD, packed);
  }

  void part(Node node) {
    Node load = node.in(0);
    Cell cell = load.access().cell();
    if (load.isUniform()) {
      shared(
          node, cell, new Addresses(code, values, load, ActiveLanes.ALL).first().plus(node.bits));
      return;
    }
    List<MachineOperand> words = values.vectors(load);
    int word = (int) node.bits / WORD;
    if (cell.size() == Long.BYTES) {
      values.setVectors(
          node,
          load.access().size() == Long.BYTES
              ? words
              : code.interleave(words.get(word), words.get(word + 1)));
      return;
    }
    int below = (int) node.bits % WORD * Byte.SIZE;
    int bits = cell.size() * Byte.SIZE;
    if (cell == Cell.I8 || cell == Cell.I16) {
      values.setVector(
          node,
          code.shift(
              VPSRAD,
              code.shift(VPSLLD, words.get(word), Integer.SIZE - bits - below),
              Integer.SIZE - bits));
    } else {
      MachineOperand shifted = code.shift(VPSRLD, words.get(word), below);
      boolean isLast =
          below + bits == Integer.SIZE || node.bits + cell.size() == load.access().size();
      values.setVector(
          node, isLast ? shifted : code.vector(VPAND, shifted, code.eachInt((1L << bits) - 1)));
    }
  }

  /** A cell that all lanes read. */
  private void shared(Node node, Cell cell, Address at) {
    switch (cell) {
      case I8 -> values.setScalar(node, code.load(MOVSX_BYTE, false, at));
      case U8 -> values.setScalar(node, code.load(MOVZX_BYTE, false, at));
      case I16 -> values.setScalar(node, code.load(MOVSX_SHORT, false, at));
      case U16 -> values.setScalar(node, code.load(MOVZX_SHORT, false, at));
      case I32, I64 -> values.setScalar(node, code.load(MOV, node.isLong(), at));
      case F32 -> values.setVector(node, code.vector(VPBROADCASTD, at));
      case F64 -> values.setVectors(node, Collections.nCopies(2, code.vector(VPBROADCASTQ, at)));
    }
  }
}
