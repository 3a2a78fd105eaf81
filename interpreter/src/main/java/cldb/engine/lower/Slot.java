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

  /** Components of a variable that lives in registers. */
  record InRegisters(List<Register> components) implements Slot {
    @Override
    public List<Operand> read(CodeBuilder code) {
      return List.copyOf(components);
    }

    @Override
    public void write(CodeBuilder code, List<Operand> values) {
      List<Operand> sources = new ArrayList<>(values);
      for (int component = 1; component < components.size(); component++) {
        // As in v = v.yx, where the first move would destroy the source of the second.
        if (values.get(component) instanceof Register source
            && components.subList(0, component).contains(source)) {
          Register copy = code.register(source.kind());
          code.move(copy, source);
          sources.set(component, copy);
        }
      }
      for (int component = 0; component < components.size(); component++) {
        code.move(components.get(component), sources.get(component));
      }
    }
  }

  /** A whole value in memory. */
  record InMemory(Address address, Type type) implements Slot {
    @Override
    public List<Operand> read(CodeBuilder code) {
      List<Operand> components =
          new ArrayList<>(
              code.load(
                  Cell.of(type),
                  type.components(),
                  address.pointer(),
                  address.offset(),
                  address.alignmentFor(type)));
      if (type.componentType() == ScalarType.HALF) {
        components.replaceAll(bits -> Conversions.fromBits(code, bits, ScalarType.HALF));
      }
      return components;
    }

    @Override
    public void write(CodeBuilder code, List<Operand> values) {
      List<Operand> cells = new ArrayList<>(values);
      if (type.componentType() == ScalarType.HALF) {
        cells.replaceAll(half -> Conversions.toBits(code, half, ScalarType.HALF));
      }
      code.store(
          Cell.of(type), cells, address.pointer(), address.offset(), address.alignmentFor(type));
    }
  }

  /** Chosen components of a vector in memory. The others are not touched, so they cannot race. */
  record ComponentsInMemory(Address vector, ScalarType element, List<Integer> components)
      implements Slot {
    @Override
    public List<Operand> read(CodeBuilder code) {
      List<Operand> values = new ArrayList<>();
      while (values.size() < components.size()) {
        values.addAll(runAt(values.size()).read(code));
      }
      return values;
    }

    @Override
    public void write(CodeBuilder code, List<Operand> values) {
      int done = 0;
      while (done < components.size()) {
        InMemory run = runAt(done);
        run.write(code, values.subList(done, done + run.type().components()));
        done += run.type().components();
      }
    }

    /** The neighbouring components that begin at this position, as one access. */
    private InMemory runAt(int position) {
      int first = components.get(position);
      int count = 1;
      while (position + count < components.size()
          && components.get(position + count) == first + count) {
        count++;
      }
      Address start = vector.plus(first * element.size());
      return new InMemory(
          new Address(start.pointer(), start.offset(), start.alignmentFor(element)),
          element.withComponents(count > 4 ? Integer.highestOneBit(count) : count));
    }
  }

  /**
   * Components that include the fourth of a 3-vector, which reads as zero and ignores writes.
   *
   * @param real the components that exist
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
      for (int component = 0; component < values.size(); component++) {
        if (exists.get(component)) {
          kept.add(values.get(component));
        }
      }
      real.write(code, kept);
    }
  }
}
