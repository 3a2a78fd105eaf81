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

  private static Lane element(BuiltinCall call, int component, ScalarType type) {
    Lane before = WorkItemRows.largestSubGroup(call).times(call.constant(UINT, component));
    return PointerAccesses.moved(call.scalar(0), before.plus(WorkItemRows.lane(call)), type.size());
  }

  private static List<Lane> read(BuiltinCall call, ScalarType type) {
    List<Lane> lanes = new ArrayList<>();
    for (int component = 0; component < call.resultType().lanes(); component++) {
      lanes.addAll(PointerAccesses.load(element(call, component, type), type, 1, type.alignment()));
    }
    return lanes;
  }

  private static void write(BuiltinCall call) {
    List<Lane> lanes = call.lanes(1);
    for (int component = 0; component < lanes.size(); component++) {
      ScalarType type = lanes.get(component).type();
      PointerAccesses.store(
          element(call, component, type), List.of(lanes.get(component)), type.alignment());
    }
  }

  /** Asks about one byte of the lane's element in a row. */
  private static Lane ask(
      BuiltinCall call, String question, ScalarType answer, ScalarType type, int row, int part) {
    Lane inRow = WorkItemRows.lane(call).to(INT).times(call.constant(INT, type.size()));
    Lane x = call.lanes(1).get(0).plus(inRow).plus(call.constant(INT, part));
    Lane y = call.lanes(1).get(1).plus(call.constant(INT, row));
    return call.scalar(0).invoke(answer, ImageBlocks.class, question, x, y);
  }

  private static Lane byteAt(BuiltinCall call, ScalarType type, int row, int part) {
    return PointerAccesses.moved(call.scalar(0), ask(call, "nearest", LONG, type, row, part), 1);
  }

  /** Byte by byte, since an element may lie across an edge. */
  private static List<Lane> readRows(BuiltinCall call, ScalarType type) {
    List<Lane> lanes = new ArrayList<>();
    for (int row = 0; row < call.resultType().lanes(); row++) {
      Lane value = call.constant(type, 0);
      for (int part = 0; part < type.size(); part++) {
        Lane bits = PointerAccesses.load(byteAt(call, type, row, part), UCHAR, 1, 1).getFirst();
        value = value.or(bits.to(type).shiftedLeft(part * Byte.SIZE));
      }
      lanes.add(value);
    }
    return lanes;
  }

  private static void writeRows(BuiltinCall call) {
    List<Lane> lanes = call.lanes(2);
    for (int row = 0; row < lanes.size(); row++) {
      ScalarType type = lanes.get(row).type();
      for (int part = 0; part < type.size(); part++) {
        Lane place = byteAt(call, type, row, part);
        Lane bits = lanes.get(row).shiftedRight(part * Byte.SIZE).to(UCHAR);
        call.when(
            ask(call, "contains", INT, type, row, part),
            () -> PointerAccesses.store(place, List.of(bits), 1));
      }
    }
  }
}
