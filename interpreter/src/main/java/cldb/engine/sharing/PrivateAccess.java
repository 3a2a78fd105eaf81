package cldb.engine.sharing;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Operand;
import cldb.engine.memory.Pointers;
import java.util.List;
import java.util.function.Function;

/** What the instructions that touch memory do to {@link PrivateWords}. */
final class PrivateAccess {
  private PrivateAccess() {}

  /** Gives the words after an instruction, and sets the components that it is known to load. */
  static PrivateWords follow(
      Survey survey,
      Instruction instruction,
      Function<Operand, KnownValue> values,
      PrivateWords words,
      List<KnownValue> loaded) {
    return switch (instruction) {
      case Instruction.Load load -> {
        Cell cell = load.cell();
        KnownValue from = values.apply(load.pointer()).moved(Index.of(load.offset()), 1);
        long at = survey.privatePlace(from, (long) cell.size() * loaded.size());
        for (int component = 0; component < loaded.size() && at != Pointers.NULL; component++) {
          if (isWhole(cell, load.targets().get(component))) {
            loaded.set(component, words.get(at + (long) component * cell.size(), cell.size()));
          }
        }
        yield words;
      }
      case Instruction.Store store -> store(survey, store, values, words);
      case Instruction.Copy copy -> {
        KnownValue destination = values.apply(copy.destination());
        long to = survey.privatePlace(destination, copy.size());
        long from = survey.privatePlace(values.apply(copy.source()), copy.size());
        PrivateWords rest = words.without(destination, copy.size());
        yield to == Pointers.NULL || from == Pointers.NULL
            ? rest
            : rest.withCopy(to, words, from, copy.size());
      }
      case Instruction.Clear clear ->
          words.without(KnownValue.startOf(clear.variable().id()), clear.variable().size());
      case Instruction.Atomic atomic -> words.without(values.apply(atomic.pointer()), Long.BYTES);
      default -> words;
    };
  }

  private static PrivateWords store(
      Survey survey,
      Instruction.Store store,
      Function<Operand, KnownValue> values,
      PrivateWords before) {
    int size = store.cell().size();
    long bytes = (long) size * store.values().size();
    KnownValue to = values.apply(store.pointer()).moved(Index.of(store.offset()), 1);
    long at = survey.privatePlace(to, bytes);
    PrivateWords words = before.without(to, bytes);
    for (int component = 0; component < store.values().size() && at != Pointers.NULL; component++) {
      Operand value = store.values().get(component);
      if (isWhole(store.cell(), value)) {
        words = words.with(at + (long) component * size, size, values.apply(value));
      }
    }
    return words;
  }

  /** Whether the cell holds all bits of an integer. */
  private static boolean isWhole(Cell cell, Operand operand) {
    return (cell == Cell.I32 || cell == Cell.I64) && operand.kind() == cell.kind();
  }
}
