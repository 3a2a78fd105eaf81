package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.ALL;
import static cldb.frontend.types.ScalarType.BOOL;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Instruction;
import cldb.engine.fault.CheckKind;
import cldb.engine.schedule.Meeting;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies between global and local memory. The last work-item of the group makes the whole copy, and
 * waiting for it is a barrier, so the race check finds a wait that is missing. The work-items also
 * meet at the call, at a barrier that fences nothing, which finds a copy that only some ask for.
 */
final class AsyncCopyRows {
  private static final String INWARD = "event_t(local gentype*, const global gentype*, size_t";
  private static final String OUTWARD = "event_t(global gentype*, const local gentype*, size_t";

  private static final List<String> ARGUMENTS =
      List.of("destination", "source", "number of elements", "stride");

  private static final int LARGEST_TYPE = 128;
  private static final List<String> BOX_START =
      List.of(
          "destination",
          "destination offset",
          "source",
          "source offset",
          "element size",
          "number of elements in a line",
          "number of lines");
  private static final List<String> REST_2D =
      List.of("source line length", "destination line length");
  private static final List<String> REST_3D =
      List.of(
          "number of planes",
          "source line length",
          "source plane area",
          "destination line length",
          "destination plane area");

  private AsyncCopyRows() {}

  static void declare(RowLookup table) {
    if (table.row("async_work_group_copy", "async_work_group_strided_copy")) {
      String rest = table.name().contains("strided") ? ", size_t, event_t)" : ", event_t)";
      table.addComponentwise(ALL, INWARD + rest, in -> copy(in.call(), true));
      table.addComponentwise(ALL, OUTWARD + rest, in -> copy(in.call(), false));
    }
    if (table.prefixedRow("async_work_group_copy_", "2D2D", "3D3D")) {
      boolean deep = table.name().endsWith("3D");
      List<String> names = new ArrayList<>(BOX_START);
      names.addAll(deep ? REST_3D : REST_2D);
      String rest = ", size_t".repeat(names.size() - 3) + ", event_t)";
      Componentwise box = in -> start(in.call(), names, () -> copyBox(in.call(), deep));
      table.addComponentwise("event_t(local void*, size_t, const global void*" + rest, box);
      table.addComponentwise("event_t(global void*, size_t, const local void*" + rest, box);
    }
    if (table.row("wait_group_events")) {
      table.addVoid(
          "void(int, event_t*)",
          call ->
              call.code()
                  .add(new Instruction.Barrier(SynchronizationRows.BOTH_FENCES, Meeting.GROUP)));
    }
    if (table.row("prefetch")) {
      table.add(ALL, "void(const global gentype*, size_t)", _ -> List.of());
    }
  }

  private static Scalar copy(BuiltinCall call, boolean inward) {
    return start(
        call,
        ARGUMENTS,
        () -> call.repeat(call.scalar(2), index -> copyElement(call, index, inward)));
  }

  /** Gives the copy's event. */
  private static Scalar start(BuiltinCall call, List<String> names, Runnable copy) {
    meetWithSameArguments(call, names);
    Scalar one = call.constant(ULONG, 1);
    Scalar last = WorkItemRows.volume(call, Geometry.LOCAL_SIZE).minus(one);
    call.when(WorkItemRows.localLinearId(call).equalTo(last), copy);
    Scalar event = call.scalar(call.count() - 1);
    return event.to(BOOL).choose(event, one);
  }

  private static void meetWithSameArguments(BuiltinCall call, List<String> names) {
    List<Scalar> values = new ArrayList<>();
    for (int argument = 0; argument < call.count() - 1; argument++) {
      values.add(call.scalar(argument));
    }
    Collective all = Collective.ofGroup(call, values);
    for (int argument = 0; argument < values.size(); argument++) {

      call.code()
          .guard(
              all.read(argument, all.first()).differentFrom(values.get(argument)).operand(),
              CheckKind.BARRIER_DIVERGENCE,
              "all work-items of a group must give this copy the same %s, and this one's differs from the first's"
                  .formatted(names.get(argument)));
    }
  }

  /** Offsets, line lengths and plane areas count elements. */
  private static void copyBox(BuiltinCall call, boolean deep) {
    Scalar zero = call.constant(ULONG, 0);
    Scalar planes = deep ? call.scalar(7) : zero.constant(1);
    Scalar fromLine = call.scalar(deep ? 8 : 7);
    Scalar fromPlane = deep ? call.scalar(9) : zero;
    Scalar toLine = call.scalar(deep ? 10 : 8);
    Scalar toPlane = deep ? call.scalar(11) : zero;
    call.repeat(
        planes,
        plane ->
            call.repeat(
                call.scalar(6),
                line ->
                    copyLine(
                        call,
                        call.scalar(1).plus(plane.times(toPlane)).plus(line.times(toLine)),
                        call.scalar(3).plus(plane.times(fromPlane)).plus(line.times(fromLine)))));
  }

  /** Goes byte by byte if the size of an element is not known yet. */
  private static void copyLine(BuiltinCall call, Scalar toElement, Scalar fromElement) {
    Scalar size = call.scalar(4);
    long step =
        size.operand() instanceof Constant known && known.bits() > 0 && known.bits() <= LARGEST_TYPE
            ? known.bits()
            : 1;
    Scalar to = PointerAccesses.moved(call.scalar(0), toElement.times(size), 1);
    Scalar from = PointerAccesses.moved(call.scalar(2), fromElement.times(size), 1);
    call.repeat(
        step == 1 ? call.scalar(5).times(size) : call.scalar(5),
        index ->
            call.code()
                .add(
                    new Instruction.Copy(
                        PointerAccesses.moved(to, index, step).operand(),
                        PointerAccesses.moved(from, index, step).operand(),
                        step,
                        1)));
  }

  private static void copyElement(BuiltinCall call, Scalar index, boolean inward) {
    Type element = call.pointee(0);
    boolean strided = call.type(3) != OpaqueType.EVENT;
    Scalar globalIndex = strided ? index.times(call.scalar(3)) : index;
    Scalar to = PointerAccesses.moved(call.scalar(0), inward ? index : globalIndex, element.size());
    Scalar from =
        PointerAccesses.moved(call.scalar(1), inward ? globalIndex : index, element.size());
    call.code()
        .add(
            new Instruction.Copy(
                to.operand(), from.operand(), element.size(), element.alignment()));
  }
}
