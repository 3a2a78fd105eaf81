package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.ADD;
import static cldb.engine.jit.x86.Mnemonic.LEA;
import static cldb.engine.jit.x86.Mnemonic.LOCK_XADD;
import static cldb.engine.jit.x86.Mnemonic.MOV;
import static cldb.engine.jit.x86.Mnemonic.MOVSX_BYTE;
import static cldb.engine.jit.x86.Mnemonic.MOVZX_BYTE;
import static cldb.engine.jit.x86.Mnemonic.MOVZX_SHORT;
import static cldb.engine.jit.x86.Mnemonic.MOV_STORE;
import static cldb.engine.jit.x86.Mnemonic.MOV_STORE_BYTE;
import static cldb.engine.jit.x86.Mnemonic.MOV_STORE_SHORT;
import static cldb.engine.jit.x86.Mnemonic.OR;
import static cldb.engine.jit.x86.Mnemonic.SHL;
import static cldb.engine.jit.x86.Mnemonic.SHR;
import static cldb.engine.jit.x86.Mnemonic.VEXTRACTI128_STORE;
import static cldb.engine.jit.x86.Mnemonic.VMOVQ_STORE;
import static cldb.engine.jit.x86.Mnemonic.VMOVUPS;
import static cldb.engine.jit.x86.Mnemonic.VMOVUPS_STORE;
import static cldb.engine.jit.x86.Mnemonic.VPACKUSDW;
import static cldb.engine.jit.x86.Mnemonic.VPACKUSWB;
import static cldb.engine.jit.x86.Mnemonic.VPAND;
import static cldb.engine.jit.x86.Mnemonic.VPMASKMOVD;
import static cldb.engine.jit.x86.Mnemonic.VPMASKMOVD_STORE;
import static cldb.engine.jit.x86.Mnemonic.VPOR;
import static cldb.engine.jit.x86.Mnemonic.VPSLLD;

import cldb.engine.jit.runtime.UndoLog;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.MemoryAccess;
import cldb.engine.jit.vector.Node;
import cldb.engine.jit.x86.MachineOperand.Address;
import cldb.engine.jit.x86.MachineOperand.Immediate;
import cldb.engine.memory.Journal;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes stores and atomic sums. Before one, the journal must hold its pages, and the {@link
 * UndoLog} gets what it overwrites. No byte is written that a lane which runs does not write.
 */
final class Stores {
  private static final int WORD = Integer.BYTES;
  private static final int QUAD = 4 * WORD;
  private static final int VECTOR = MachineCode.VECTOR_BYTES;

  /** The most that the log can grow while no loop turns. */
  long logBytes;

  private final MachineCode code;
  private final Values values;

  Stores(MachineCode code, Values values) {
    this.code = code;
    this.values = values;
  }

  void store(Node node, ActiveLanes active) {
    Addresses at = new Addresses(code, values, node, active);
    if (node.access().slot() == MemoryAccess.FRAME && at.areNeighbours()) {
      storeInFrame(at.first(), values.vector(node.in(MemoryAccess.FIRST_VALUE)), active);
    } else if (at.likelyStride() != at.size) {
      storeApart(node, at);
    } else if (at.areRegular()) {
      storeTogether(node, at.prefetched(at.first()));
    } else {
      MachineInstruction irregular = MachineInstruction.label();
      storeTogether(node, at.prefetched(at.firstIfRegular(irregular)));
      code.aside(
          irregular,
          true,
          () -> {
            if (at.areNeighbours() && at.size == WORD && !node.access().journals()) {
              storeMasked(node, at.first(), active);
            } else {
              storeApart(node, at);
            }
          });
    }
  }

  private void storeInFrame(Address to, MachineOperand value, ActiveLanes active) {
    code.store(VMOVUPS_STORE, true, active.choose(code, value, to), to);
  }

  void fill(Node node, ActiveLanes active) {
    Virtual offset = new Virtual(false);
    code.move(offset, values.scalar(node.in(0)));
    MachineInstruction top = MachineInstruction.label();
    code.add(top);
    storeInFrame(new Address(Virtual.FRAME, offset, 0), values.vector(node.in(2)), active);
    code.update(ADD, offset, VECTOR);
    code.branch(ConditionCode.BELOW, true, offset, values.scalar(node.in(1)), top);
  }

  private void storeTogether(Node node, Address to) {
    int size = node.access().size();
    requireSaved(node, to, size * VectorFrame.LANES);
    log(node, to, size * VectorFrame.LANES);
    Node value = node.in(MemoryAccess.FIRST_VALUE);
    List<MachineOperand> words = size == Long.BYTES && value.isLong() ? List.of() : words(node);
    if (Integer.bitCount(size) != 1 && size % QUAD != 0) {
      Address cells = Address.inFrame(VectorFrame.STAGING);
      stage(words);
      for (long lane = 0; lane < VectorFrame.LANES; lane++) {
        copyStaged(cells.plus(lane * WORD), to.plus(lane * size), size);
      }
    } else if (size < WORD) {
      Virtual shorts = code.half(VPACKUSDW, words.getFirst(), code.upperHalf(words.getFirst()));
      code.store(
          size == Short.BYTES ? VMOVUPS_STORE : VMOVQ_STORE,
          false,
          size == Short.BYTES ? shorts : code.half(VPACKUSWB, shorts, shorts),
          to);
    } else if (size < QUAD) {
      List<MachineOperand> vectors =
          size == WORD
              ? words
              : value.isLong()
                  ? values.vectors(value)
                  : code.interleave(words.get(0), words.get(1));
      for (int at = 0; at < vectors.size(); at++) {
        code.store(VMOVUPS_STORE, true, vectors.get(at), to.plus((long) at * VECTOR));
      }
    } else {
      for (int at = 0; at < size; at += QUAD) {
        storeQuads(code.transpose(words.subList(at / WORD, (at + QUAD) / WORD)), to.plus(at), size);
      }
    }
  }

  /**
   * Each row holds four words of a lane in its lower half, and of the fourth lane after it in its
   * upper.
   */
  private void storeQuads(List<MachineOperand> rows, Address to, long stride) {
    for (int lane = 0; lane < rows.size(); lane++) {
      code.store(VMOVUPS_STORE, false, rows.get(lane), to.plus(lane * stride));
      code.add(
                  VEXTRACTI128_STORE,
                  true,
                  null,
                  rows.get(lane),
                  to.plus((lane + rows.size()) * stride))
              .immediate =
          1;
    }
  }

  private void storeMasked(Node node, Address to, ActiveLanes active) {
    MachineOperand mask = active.asMask(code);
    code.logging(
        () -> {
          code.store(
              VMOVUPS_STORE,
              true,
              code.vector(VPMASKMOVD, mask, to),
              new Address(Virtual.LOG, UndoLog.DATA));
          closeEntry(to, code.scalar(OR, false, active.bits(), UndoLog.SOME_WORDS));
        });
    code.add(VPMASKMOVD_STORE, true, null, words(node).getFirst(), to).c = mask;
  }

  private void storeApart(Node node, Addresses at) {
    requireSaved(node, at);
    stage(words(node));
    at.forEachLane(
        (to, cell) -> {
          log(node, to, at.size);
          copyStaged(cell, to, at.size);
        });
  }

  /** Writes the staged words of the lane whose offset lies in a cell. */
  private void copyStaged(Address cell, Address to, int size) {
    for (int within = 0; within < size; ) {
      int piece = Math.min(WORD, Integer.highestOneBit(size - within));
      copy(cell.plus((1L + within / WORD) * VECTOR + within % WORD), to.plus(within), piece);
      within += piece;
    }
  }

  /** Behind the offsets. */
  private void stage(List<MachineOperand> words) {
    for (int word = 0; word < words.size(); word++) {
      code.stage(words.get(word), 1 + word);
    }
  }

  /** The words that each lane writes. What the last has to spare is zero. */
  private List<MachineOperand> words(Node node) {
    int size = node.access().cell().size();
    List<MachineOperand> words = new ArrayList<>();
    int within = 0;
    for (Node value : node.in.subList(MemoryAccess.FIRST_VALUE, node.in.size())) {
      if (value.isLong()) {
        words.add(code.narrow(values.vectors(value), false));
        words.add(code.narrow(values.vectors(value), true));
      } else if (size == WORD) {
        words.add(values.vector(value));
      } else {
        long ones = (1L << size * Byte.SIZE) - 1;
        MachineOperand bits =
            value.min >= 0 && value.max <= ones
                ? values.vector(value)
                : code.vector(VPAND, values.vector(value), code.eachInt(ones));
        words.add(
            within % WORD == 0
                ? bits
                : code.vector(
                    VPOR, words.removeLast(), code.shift(VPSLLD, bits, within % WORD * Byte.SIZE)));
      }
      within += size;
    }
    return words;
  }

  void add(Node node, ActiveLanes active) {
    Addresses at = new Addresses(code, values, node, active);
    boolean isWide = node.isLong();
    requireSaved(node, at);
    stage(words(node));
    at.forEachLane(
        (to, cell) -> {
          Address low = cell.plus(VECTOR);
          Address high = cell.plus(2 * VECTOR);
          Virtual amount = code.load(MOV, false, low);
          Virtual old =
              add(
                  node,
                  to,
                  isWide
                      ? code.scalar(
                          OR,
                          true,
                          code.scalar(SHL, true, code.load(MOV, false, high), Integer.SIZE),
                          amount)
                      : amount);
          if (node.isUsed) {
            code.store(MOV_STORE, false, old, low);
            if (isWide) {
              code.store(MOV_STORE, false, code.scalar(SHR, true, old, Integer.SIZE), high);
            }
          }
        });
    Virtual lows = code.vector(VMOVUPS, Address.inFrame(VectorFrame.STAGING + VECTOR));
    values.setVectors(
        node,
        isWide
            ? code.interleave(lows, Address.inFrame(VectorFrame.STAGING + 2 * VECTOR))
            : List.of(lows));
  }

  /** Other threads may add to a shared cell too, so that is undone by a subtraction. */
  private Virtual add(Node node, Address to, Virtual amount) {
    boolean isWide = node.isLong();
    if (!node.access().isShared()) {
      log(node, to, node.access().size());
      Virtual old = code.load(MOV, isWide, to);
      code.store(MOV_STORE, isWide, code.scalar(ADD, isWide, old, amount), to);
      return old;
    }
    code.logging(
        () -> {
          code.store(MOV_STORE, true, amount, new Address(Virtual.LOG, UndoLog.DATA));
          closeEntry(to, new Immediate(UndoLog.SUM | node.access().size()));
        });
    return code.scalar(LOCK_XADD, isWide, amount, to);
  }

  private void copy(Address from, Address to, int bytes) {
    switch (bytes) {
      case Byte.BYTES -> code.store(MOV_STORE_BYTE, false, code.load(MOVZX_BYTE, false, from), to);
      case Short.BYTES ->
          code.store(MOV_STORE_SHORT, false, code.load(MOVZX_SHORT, false, from), to);
      case WORD, Long.BYTES ->
          code.store(MOV_STORE, bytes > WORD, code.load(MOV, bytes > WORD, from), to);
      default ->
          code.store(
              VMOVUPS_STORE,
              bytes > QUAD,
              code.vector(VMOVUPS, bytes > QUAD, null, from, MachineInstruction.NO_IMMEDIATE),
              to);
    }
  }

  private void log(Node node, Address at, int bytes) {
    if (node.access().slot() == MemoryAccess.FRAME) {
      return;
    }
    code.logging(
        () -> {
          for (int within = 0; within < bytes; ) {
            int piece = Math.min(VECTOR, Integer.highestOneBit(bytes - within));
            copy(at.plus(within), new Address(Virtual.LOG, UndoLog.DATA), piece);
            closeEntry(at.plus(within), new Immediate(piece));
            within += piece;
          }
        });
  }

  private void closeEntry(Address at, MachineOperand kind) {
    code.store(
        MOV_STORE, true, code.load(LEA, true, at), new Address(Virtual.LOG, UndoLog.ADDRESS));
    code.store(MOV_STORE, false, kind, new Address(Virtual.LOG, UndoLog.KIND));
    code.update(ADD, Virtual.LOG, UndoLog.ENTRY_BYTES);
    logBytes += (long) UndoLog.ENTRY_BYTES * VectorFrame.LANES;
  }

  private void requireSaved(Node node, Addresses at) {
    if (node.access().journals()) {
      at.forEachLane((to, _) -> requireSaved(node, to, at.size));
    }
  }

  /**
   * For less than a page. Where the journal lacks one, the batch is given up, and the frame says
   * why.
   */
  private void requireSaved(Node node, Address at, int bytes) {
    for (int within : node.access().journals() ? List.of(0, bytes - 1) : List.<Integer>of()) {
      Virtual address = code.load(LEA, true, at.plus(within));
      Virtual page =
          code.scalar(
              SHR,
              true,
              code.scalar(ADD, true, address, values.scalar(node.in(MemoryAccess.TO_ROOT))),
              Journal.PAGE_BITS);
      Virtual state =
          code.load(
              MOVSX_BYTE,
              false,
              new Address(
                  code.inRegister(values.scalar(node.in(MemoryAccess.PAGE_STATES))), page, 0));
      MachineInstruction unsaved = MachineInstruction.label();
      code.branch(ConditionCode.NOT_GREATER, state, 0, unsaved);
      code.aside(
          unsaved,
          true,
          () -> {
            code.store(MOV_STORE, true, address, Address.inFrame(VectorFrame.UNSAVED_ADDRESS));
            code.store(
                MOV_STORE,
                false,
                new Immediate(node.access().slot()),
                Address.inFrame(VectorFrame.UNSAVED_SLOT));
            code.jump(code.giveUp);
          });
    }
  }
}
