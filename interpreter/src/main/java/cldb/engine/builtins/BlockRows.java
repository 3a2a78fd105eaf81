package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UCHAR;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;
import static cldb.frontend.types.ScalarType.USHORT;

import cldb.engine.builtins.lanes.ImageBlocks;
import cldb.frontend.types.ScalarType;
import java.util.ArrayList;
import java.util.List;

/**
 * Intel's block reads and writes. All lanes give the same place, and each gets its own element
 * there. A vector's next component lies a sub-group further on in a buffer, and a row further down
 * in an image.
 */
final class BlockRows {
  private static final String PREFIX = "intel_sub_group_block_";

  private BlockRows() {}

  static void declare(RowLookup table) {
    if (table.section(PREFIX)) {
      declare(table, "", UINT, 8);
      declare(table, "_ui", UINT, 8);
      declare(table, "_ul", ULONG, 8);
      declare(table, "_us", USHORT, 16);
      declare(table, "_uc", UCHAR, 16);
    }
  }

  private static void declare(RowLookup table, String suffix, ScalarType type, int widest) {
    for (int width = 1; width <= widest; width *= 2) {
      String name = width == 1 ? suffix : suffix + width;
      Gentypes types = Gentypes.of(type).widths(width);
      if (table.prefixedRow(PREFIX, "read" + name)) {
        table.add(types, "gentype(const global sgentype*)", call -> read(call, type));
        table.add(types, "gentype(const local sgentype*)", call -> read(call, type));
        for (String access : List.of("read_only", "read_write")) {
          table.add(types, "gentype(" + access + " image2d_t, int2)", call -> readRows(call, type));
        }
      }
      if (table.prefixedRow(PREFIX, "write" + name)) {
        table.addVoid(types, "void(global sgentype*, gentype)", BlockRows::write);
        table.addVoid(types, "void(local sgentype*, gentype)", BlockRows::write);
        for (String access : List.of("write_only", "read_write")) {
          table.addVoid(
              types, "void(" + access + " image2d_t, int2, gentype)", BlockRows::writeRows);
        }
      }
    }
  }

  private static Scalar element(BuiltinCall call, int component, ScalarType type) {
    Scalar before = WorkItemRows.largestSubGroup(call).times(call.constant(UINT, component));
    return PointerAccesses.moved(call.scalar(0), before.plus(WorkItemRows.lane(call)), type.size());
  }

  private static List<Scalar> read(BuiltinCall call, ScalarType type) {
    List<Scalar> components = new ArrayList<>();
    for (int component = 0; component < call.resultType().components(); component++) {
      components.addAll(
          PointerAccesses.load(element(call, component, type), type, 1, type.alignment()));
    }
    return components;
  }

  private static void write(BuiltinCall call) {
    List<Scalar> components = call.components(1);
    for (int component = 0; component < components.size(); component++) {
      ScalarType type = components.get(component).type();
      PointerAccesses.store(
          element(call, component, type), List.of(components.get(component)), type.alignment());
    }
  }

  /** Asks about one byte of the lane's element in a row. */
  private static Scalar ask(
      BuiltinCall call, String question, ScalarType answer, ScalarType type, int row, int part) {
    Scalar inRow = WorkItemRows.lane(call).to(INT).times(call.constant(INT, type.size()));
    Scalar x = call.components(1).get(0).plus(inRow).plus(call.constant(INT, part));
    Scalar y = call.components(1).get(1).plus(call.constant(INT, row));
    return call.scalar(0).invoke(answer, ImageBlocks.class, question, x, y);
  }

  private static Scalar byteAt(BuiltinCall call, ScalarType type, int row, int part) {
    return PointerAccesses.moved(call.scalar(0), ask(call, "nearest", LONG, type, row, part), 1);
  }

  /** Byte by byte, since an element may lie across an edge. */
  private static List<Scalar> readRows(BuiltinCall call, ScalarType type) {
    List<Scalar> components = new ArrayList<>();
    for (int row = 0; row < call.resultType().components(); row++) {
      Scalar value = call.constant(type, 0);
      for (int part = 0; part < type.size(); part++) {
        Scalar bits = PointerAccesses.load(byteAt(call, type, row, part), UCHAR, 1, 1).getFirst();
        value = value.or(bits.to(type).shiftedLeft(part * Byte.SIZE));
      }
      components.add(value);
    }
    return components;
  }

  private static void writeRows(BuiltinCall call) {
    List<Scalar> components = call.components(2);
    for (int row = 0; row < components.size(); row++) {
      ScalarType type = components.get(row).type();
      for (int part = 0; part < type.size(); part++) {
        Scalar place = byteAt(call, type, row, part);
        Scalar bits = components.get(row).shiftedRight(part * Byte.SIZE).to(UCHAR);
        call.when(
            ask(call, "contains", INT, type, row, part),
            () -> PointerAccesses.store(place, List.of(bits), 1));
      }
    }
  }
}
