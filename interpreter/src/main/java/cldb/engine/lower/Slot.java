package cldb.engine.lower;

import cldb.engine.builtins.Conversions;
import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A scalar or vector place that has been found, and can be read and written any number of times.
 */
sealed interface Slot {
  List<Operand> read(CodeBuilder code);

  void write(CodeBuilder code, List<Operand> values);

  /** Lanes of a variable that lives in registers. */
  record InRegisters(List<Register> lanes) implements Slot {
    @Override
    public List<Operand> read(CodeBuilder code) {
      return List.copyOf(lanes);
    }

    @Override
    public void write(CodeBuilder code, List<Operand> values) {
      List<Operand> sources = new ArrayList<>(values);
      for (int lane = 1; lane < lanes.size(); lane++) {
        // As in v = v.yx, where the first move would destroy the source of the second.
        if (values.get(lane) instanceof Register source
            && lanes.subList(0, lane).contains(source)) {
          Register copy = code.register(source.kind());
          code.move(copy, source);
          sources.set(lane, copy);
        }
      }
      for (int lane = 0; lane < lanes.size(); lane++) {
        code.move(lanes.get(lane), sources.get(lane));
      }
    }
  }

  /** A whole value in memory. */
  record InMemory(Address address, Type type) implements Slot {
    @Override
    public List<Operand> read(CodeBuilder code) {
      List<Operand> lanes =
          new ArrayList<>(
              code.load(
                  Cell.of(type),
                  type.lanes(),
                  address.pointer(),
                  address.offset(),
                  address.alignmentFor(type)));
      if (type.laneType() == ScalarType.HALF) {
        lanes.replaceAll(bits -> Conversions.fromBits(code, bits, ScalarType.HALF));
      }
      return lanes;
    }

    @Override
    public void write(CodeBuilder code, List<Operand> values) {
      List<Operand> cells = new ArrayList<>(values);
      if (type.laneType() == ScalarType.HALF) {
        cells.replaceAll(half -> Conversions.toBits(code, half, ScalarType.HALF));
      }
      code.store(
          Cell.of(type), cells, address.pointer(), address.offset(), address.alignmentFor(type));
    }
  }

  /** Chosen lanes of a vector in memory. The others are not touched, so they cannot race. */
  record LanesInMemory(Address vector, ScalarType element, List<Integer> lanes) implements Slot {
    @Override
    public List<Operand> read(CodeBuilder code) {
      List<Operand> values = new ArrayList<>();
      while (values.size() < lanes.size()) {
        values.addAll(runAt(values.size()).read(code));
      }
      return values;
    }

    @Override
    public void write(CodeBuilder code, List<Operand> values) {
      int done = 0;
      while (done < lanes.size()) {
        InMemory run = runAt(done);
        run.write(code, values.subList(done, done + run.type().lanes()));
        done += run.type().lanes();
      }
    }

    /** The neighbouring lanes that begin at this position, as one access. */
    private InMemory runAt(int position) {
      int first = lanes.get(position);
      int count = 1;
      while (position + count < lanes.size() && lanes.get(position + count) == first + count) {
        count++;
      }
      Address start = vector.plus(first * element.size());
      return new InMemory(
          new Address(start.pointer(), start.offset(), start.alignmentFor(element)),
          element.withLanes(count > 4 ? Integer.highestOneBit(count) : count));
    }
  }

  /**
   * Lanes that include the fourth of a 3-vector, which reads as zero and ignores writes.
   *
   * @param real the lanes that exist
   */
  record Padded(Slot real, List<Boolean> exists, Kind kind) implements Slot {
    @Override
    public List<Operand> read(CodeBuilder code) {
      Iterator<Operand> next = real.read(code).iterator();
      List<Operand> values = new ArrayList<>();
      for (boolean isReal : exists) {
        values.add(isReal ? next.next() : Constant.zero(kind));
      }
      return values;
    }

    @Override
    public void write(CodeBuilder code, List<Operand> values) {
      List<Operand> kept = new ArrayList<>();
      for (int lane = 0; lane < values.size(); lane++) {
        if (exists.get(lane)) {
          kept.add(values.get(lane));
        }
      }
      real.write(code, kept);
    }
  }
}
