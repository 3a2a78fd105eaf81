package cldb.debugger.value;

import cldb.debugger.DataPlace;
import cldb.debugger.DebugException;
import cldb.debugger.StoppedLaunch;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.platform.log.LoggedArgument;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The memory of a stopped launch as plain bytes, as the stopped work-item sees it. */
public final class StoppedMemory {
  private final FrameCursor frame;

  public StoppedMemory(StoppedAccess access, WorkItemId workItem) {
    this.frame = new FrameCursor(access, workItem, 0);
  }

  /** The kernel's buffers, images and local arguments, then its local variables. */
  public List<StoppedLaunch.Buffer> buffers() {
    Launch launch = frame.access().look(execution -> execution.launch());
    Kernel kernel = launch.kernel();
    var buffers = new ArrayList<StoppedLaunch.Buffer>();
    for (int i = 0; i < kernel.parameters().size(); i++) {
      Variable parameter = kernel.parameters().get(i);
      if (parameter.type() instanceof PointerType || parameter.type() instanceof ImageType) {
        Type element =
            parameter.type() instanceof PointerType pointer ? pointer.pointee() : ScalarType.UCHAR;
        describe(parameter.name(), element, launch.pointer(i)).ifPresent(buffers::add);
      }
    }
    for (MemoryVariable variable : kernel.function().memory()) {
      if (variable.space() == AddressSpace.LOCAL && !variable.name().isEmpty()) {
        Type element =
            variable.type() instanceof ArrayType array ? array.innermost() : variable.type();
        describe(variable.name(), element, variable.pointer().bits()).ifPresent(buffers::add);
      }
    }
    return buffers;
  }

  public byte[] read(long address, int count) {
    long available = frame.bytesFrom(address).orElse(0L);
    int size = Math.clamp(available, 0, Math.max(0, count));
    return size == 0 ? new byte[0] : frame.inWorkItem(view -> view.read(address, size));
  }

  public boolean holds(long address, MemorySegment bytes) {
    return bytes.byteSize() > 0
        && frame.bytesFrom(address).orElse(0L) >= bytes.byteSize()
        && frame.inWorkItem(view -> view.holds(address, bytes));
  }

  public void write(long address, byte[] bytes) {
    frame.access().requireEditable();
    Optional<String> reason = PointerText.whyUnreadable(address, bytes.length, frame);
    if (reason.isPresent()) {
      throw new DebugException("cannot write there: " + reason.get());
    }
    new ValueStorage.InMemory(address)
        .write(new ArrayType(ScalarType.UCHAR, bytes.length), bytes, frame);
    frame.access().edited();
  }

  public DataPlace place(long address, long bytes) {
    String name = frame.allocation(address).map(Allocation::name).orElse("memory");
    long offset = frame.offsetOf(address);
    String description = "bytes " + offset + ".." + (offset + bytes - 1) + " of " + name;
    return frame
        .access()
        .places()
        .inMemory(description, new ArrayType(ScalarType.UCHAR, Math.max(0, bytes)), address, frame);
  }

  /** Bytes that a kernel has read, named as an element where they are one. Empty outside memory. */
  public Optional<WatchedPlace> element(long address, long bytes) {
    long offset = frame.offsetOf(address);
    return frame
        .allocation(address)
        .filter(found -> found.contains(offset, bytes))
        .map(
            found -> {
              Type held = found.type() instanceof ArrayType array ? array.element() : found.type();
              if (held.size() != bytes || offset % bytes != 0 || found.name().isEmpty()) {
                return (WatchedPlace) place(address, bytes);
              }
              boolean isRow = found.isArgument() || found.type() instanceof ArrayType;
              String name = found.name() + (isRow ? "[" + offset / bytes + "]" : "");
              return frame.access().places().inMemory(name, held, address, frame);
            });
  }

  private Optional<StoppedLaunch.Buffer> describe(String name, Type element, long start) {
    return frame
        .allocation(start)
        .map(
            allocation -> {
              Image image = allocation.image();
              Type shown = element.size() > 0 ? element.representation() : ScalarType.UCHAR;
              return new StoppedLaunch.Buffer(
                  name,
                  allocation.space().name().toLowerCase(Locale.ROOT),
                  shown,
                  start,
                  frame.bytesFrom(start).orElse(0L),
                  image == null ? null : StoppedLaunch.Picture.of(LoggedArgument.Pixels.of(image)));
            });
  }
}
