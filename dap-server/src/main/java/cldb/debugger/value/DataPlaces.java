package cldb.debugger.value;

import cldb.debugger.DataPlace;
import cldb.debugger.DebugException;
import cldb.debugger.RunBuffer;
import cldb.engine.Kernel;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Register;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.replay.Watchpoint;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;

/** Makes {@link WatchedPlace}s, and remembers the latest by their ids. */
public final class DataPlaces {
  private static final int KEPT = 1024;

  private final SequencedMap<String, WatchedPlace> latest = new LinkedHashMap<>();
  private long made;
  private long madeInEarlierRuns;

  public synchronized Optional<DataPlace> find(String id) {
    return Optional.ofNullable(latest.get(id));
  }

  /** Begins a run, which has none of the memory that was named so far. */
  public synchronized void startRun() {
    madeInEarlierRuns = made;
  }

  public synchronized boolean isOfThisRun(DataPlace place) {
    return place instanceof WatchedPlace watched && watched.number() > madeInEarlierRuns;
  }

  WatchedPlace inRegisters(
      String description, Type type, List<Register> components, FrameCursor frame) {
    Function function = frame.codePoint().function();
    WorkItemId owner = frame.workItem();
    return keep(
        description + " of work-item " + owner,
        type,
        (launch, reads, writes) ->
            launch.range().contains(owner)
                    && launch.kernel().function().reachable().contains(function)
                ? Optional.of(
                    new Watchpoint.OnRegisters(function, components, owner, reads, writes))
                : Optional.empty());
  }

  WatchedPlace inMemory(String description, Type type, long pointer, FrameCursor frame) {
    long size = type.size();
    Optional<String> unreadable = PointerText.whyUnreadable(pointer, size, frame);
    if (unreadable.isPresent() || size <= 0) {
      throw new DebugException(
          "cannot watch " + description + ": " + unreadable.orElse("it has no bytes"));
    }
    Allocation allocation = frame.allocation(pointer).orElseThrow();
    Buffer buffer = allocation.buffer();
    if (allocation.isArgument() && buffer != null) {
      long inRoot = buffer.offsetInRoot() + allocation.offsetOf(pointer);
      return keep(description, type, inBuffer(buffer.root(), inRoot, size));
    }
    Kernel kernel = frame.access().look(execution -> execution.launch().kernel());
    WorkItemId owner = frame.workItem();
    boolean ofProgram = buffer != null;
    String whose =
        allocation.space() == AddressSpace.LOCAL ? " in the group of work-item " : " of work-item ";
    return keep(
        ofProgram ? description : description + whose + owner,
        type,
        (launch, reads, writes) -> {
          boolean here =
              ofProgram
                  ? launch.kernel().program().equals(kernel.program())
                  : launch.kernel().equals(kernel) && launch.range().contains(owner);
          WorkItemId item = ofProgram ? launch.range().workItem(0, 0) : owner;
          return here
              ? Optional.of(new Watchpoint.OnMemory(pointer, size, item, reads, writes))
              : Optional.empty();
        });
  }

  /** Bytes of a buffer that the stopped launch need not have. */
  public WatchedPlace ofRun(RunBuffer buffer, long offset, long size) {
    String name = buffer.memory().name();
    boolean isElement = buffer.element().size() == size && offset % size == 0;
    return keep(
        isElement
            ? name + "[" + offset / size + "]"
            : "bytes %d..%d of %s".formatted(offset, offset + size - 1, name),
        isElement ? buffer.element() : new ArrayType(ScalarType.UCHAR, size),
        inBuffer(buffer.contents().get().root(), offset, size));
  }

  /** A buffer's bytes belong to every launch that has the buffer, under whatever name. */
  static WatchedPlace.Finder inBuffer(Buffer root, long offset, long size) {
    return (launch, reads, writes) ->
        Watchpoint.onBuffer(launch, root, offset, size, reads, writes);
  }

  private synchronized WatchedPlace keep(
      String description, Type type, WatchedPlace.Finder finder) {
    var place = new WatchedPlace(++made, description, type, finder);
    latest.put(place.id(), place);
    if (latest.size() > KEPT) {
      latest.pollFirstEntry();
    }
    return place;
  }
}
