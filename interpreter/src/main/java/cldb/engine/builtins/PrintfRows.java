package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.builtins.print.Printf;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ScalarType;
import java.util.ArrayList;
import java.util.List;

/** {@code printf}. Its arguments travel in a private array, as {@link Printf} describes. */
final class PrintfRows {
  private PrintfRows() {}

  static void declare(RowLookup table) {
    if (table.row("printf")) {
      table.addComponentwise("int(const char*, ...)", in -> print(in.call()));
    }
  }

  private static Scalar print(BuiltinCall call) {
    List<Scalar> words = new ArrayList<>();
    for (int argument = 1; argument < call.count(); argument++) {
      List<Scalar> components = call.components(argument);
      ScalarType type = components.getFirst().type();
      words.add(
          call.constant(LONG, Printf.header(type.isFloating(), type.bits(), components.size())));
      for (Scalar component : components) {
        words.add(type.isFloating() ? component.to(DOUBLE).as(LONG) : component.to(LONG));
      }
    }
    Scalar array = call.constant(ULONG, Pointers.NULL);
    if (!words.isEmpty()) {
      array =
          PointerAccesses.hiddenVariable(
              call, new ArrayType(LONG, words.size()), AddressSpace.PRIVATE);
      PointerAccesses.store(array, words, Long.BYTES);
    }
    Scalar count = call.constant(INT, words.size());
    return call.scalar(0).invoke(INT, Printf.class, "printf", array, count);
  }
}
