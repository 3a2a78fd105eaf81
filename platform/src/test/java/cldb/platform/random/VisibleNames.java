package cldb.platform.random;

import java.util.ArrayList;
import java.util.List;

/** What generated code may name at one point of a function. */
record VisibleNames(List<Slot> slots, List<String> structs, List<Helper> helpers) {
  /** A variable, field or pointee; an array of them if {@code length} is above zero. */
  record Slot(String text, IntegerType type, int length) {}

  /** A function of a struct and a number. Only one that takes its struct by value is pure. */
  record Helper(String name, IntegerType result, IntegerType parameter, boolean pure) {}

  VisibleNames nested() {
    return new VisibleNames(new ArrayList<>(slots), new ArrayList<>(structs), helpers);
  }

  /** Makes a struct's fields visible, given an expression that designates the struct. */
  void addStruct(String struct, List<Slot> fields) {
    structs.add(struct);
    for (Slot field : fields) {
      slots.add(new Slot(struct + "." + field.text(), field.type(), field.length()));
    }
  }
}
