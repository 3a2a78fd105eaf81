package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.ALL;
import static cldb.frontend.types.ScalarType.BOOL;
import static cldb.frontend.types.ScalarType.ULONG;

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

  private AsyncCopyRows() {}

  static void declare(Table table) {
    if (table.row("async_work_group_copy", "async_work_group_strided_copy")) {
      String rest = table.name().contains("strided") ? ", size_t, event_t)" : ", event_t)";
      table.addLanewise(ALL, INWARD + rest, in -> copy(in.call(), true));
      table.addLanewise(ALL, OUTWARD + rest, in -> copy(in.call(), false));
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

  private static Lane copy(Call call, boolean inward) {
    meetWithSameArguments(call);
    Lane one = call.constant(ULONG, 1);
    Lane last = WorkItemRows.volume(call, Geometry.LOCAL_SIZE).minus(one);
    call.when(
        WorkItemRows.localLinearId(call).equalTo(last),
        () -> call.repeat(call.scalar(2), index -> copyElement(call, index, inward)));
    Lane event = call.scalar(call.count() - 1);
    return event.to(BOOL).choose(event, one);
  }

  private static void meetWithSameArguments(Call call) {
    List<Lane> values = new ArrayList<>();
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
                  .formatted(ARGUMENTS.get(argument)));
    }
  }

  private static void copyElement(Call call, Lane index, boolean inward) {
    Type element = call.pointee(0);
    boolean strided = call.type(3) != OpaqueType.EVENT;
    Lane globalIndex = strided ? index.times(call.scalar(3)) : index;
    Lane to = Accesses.moved(call.scalar(0), inward ? index : globalIndex, element.size());
    Lane from = Accesses.moved(call.scalar(1), inward ? globalIndex : index, element.size());
    call.code()
        .add(
            new Instruction.Copy(
                to.operand(), from.operand(), element.size(), element.alignment()));
  }
}
