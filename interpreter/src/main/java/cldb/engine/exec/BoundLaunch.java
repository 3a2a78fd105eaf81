package cldb.engine.exec;

import static cldb.engine.StatedLimits.MAX_GROUP_MEMORY;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.bytecode.Components;
import cldb.engine.bytecode.Instrumentation;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Access;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.RawMemory;
import cldb.engine.memory.ResourceException;
import cldb.engine.memory.SvmAllocation;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A launch whose arguments have become allocations and register bits. It holds their buffers. */
public final class BoundLaunch implements AutoCloseable {
  /** Private and local memory of all groups that run side by side: two of the largest fit. */
  private static final int MAX_MEMORY_OF_ALL_THREADS = 1 << 30;

  /** Even the smallest kernel takes this many for each work-item. */
  private static final double LEAST_STEPS = 8;

  /** Up when the user wants the launch to pause or to end. */
  public final HaltFlag halt = new HaltFlag();

  private final Launch launch;
  private final Settings settings;
  private final PreparedKernel kernel;
  private final LaunchMemory memory;
  private final List<Allocation> allocations = new ArrayList<>();
  private final long[] parameters;
  private final Instrumentation.@Nullable Shadow shadow;
  private long localSize;

  public BoundLaunch(Launch launch, Settings settings) {
    this.launch = launch;
    this.settings = settings;
    kernel = PreparedKernel.of(launch, settings);
    memory = new LaunchMemory(launch.kernel().program(), launch.arguments().size());
    kernel.variables().forEach(memory::add);
    localSize = kernel.localSize();
    parameters = new long[kernel.function().parameters().size()];
    int component = 0;
    for (int index = 0; index < launch.arguments().size(); index++) {
      for (long bits : bind(index)) {
        parameters[component++] = bits;
      }
    }
    if (!launch.svm().isEmpty()) {
      bindSvm();
    }
    requireRoom(AddressSpace.PRIVATE, kernel.privateSize(), privateBlocks());
    requireRoom(AddressSpace.LOCAL, localSize, 1);
    shadow = startShadow(Set.of());
    forEachBuffer(Buffer::retain);
  }

  /**
   * Makes state for the checks, if there are any. The caller closes it.
   *
   * @param inputs root buffers to which the launch is known not to write
   */
  public Instrumentation.@Nullable Shadow startShadow(Set<Buffer> inputs) {
    Instrumentation checks = kernel.instrumentation();
    return checks == null
        ? null
        : checks.start(
            new Instrumentation.Layout(
                launch.range(),
                allocations,
                inputs,
                localSize,
                kernel.privateSize(),
                privateBlocks()),
            settings.spots());
  }

  private void requireRoom(AddressSpace space, long bytes, int copies) {
    if (bytes <= MAX_GROUP_MEMORY / copies) {
      return;
    }
    String each = copies == 1 ? "" : ", for %d work-items that wait at barriers".formatted(copies);
    String largest =
        kernel.variables().stream()
            .filter(variable -> variable.space() == space && !variable.name().isEmpty())
            .max(Comparator.comparingLong(Allocation::size))
            .map(
                variable ->
                    "; the largest is %s, with %d bytes"
                        .formatted(variable.describe(), variable.size()))
            .orElse("");
    throw new ResourceException(
        "a work-group of kernel '%s' needs %.0f bytes of %s memory%s, and the limit is %d%s"
            .formatted(
                launch.kernel().name(),
                (double) bytes * copies,
                space.name().toLowerCase(Locale.ROOT),
                each,
                MAX_GROUP_MEMORY,
                largest));
  }

  private long[] bind(int index) {
    Type type = launch.kernel().parameters().get(index).type();
    return switch (launch.arguments().get(index)) {
      case Argument.Value value when !(type instanceof StructType) ->
          Components.fromBytes(type, value.bytes());
      case Argument.Value value -> {
        Buffer copy = Buffer.collected(Math.max(type.size(), value.bytes().length));
        RawMemory.putBytes(copy.address(), value.bytes());
        yield point(index, AddressSpace.CONSTANT, Access.READ_ONLY, copy, null);
      }
      case Argument.NullPointer _ -> new long[] {Pointers.NULL};
      case Argument.SvmPointer(long address) -> new long[] {address};
      case Argument.Memory(Buffer buffer, Access access) ->
          shareOrPoint(index, buffer, checks(CheckKind.READ_ONLY) ? access : Access.READ_WRITE);
      case Argument.ImageMemory(Image image, Access access) ->
          point(index, AddressSpace.GLOBAL, access, image.pixels(), image);
      case Argument.LocalMemory(long size) -> {
        requireRoom(AddressSpace.LOCAL, size, 1);
        long origin = LaunchMemory.align(localSize, Buffer.ALIGNMENT);
        localSize = origin + size;
        yield add(index, AddressSpace.LOCAL, Access.READ_WRITE, size, origin, null, null);
      }
    };
  }

  /** One that an argument points into has its slot, and its name too if it points to the start. */
  private void bindSvm() {
    List<Allocation> bound = new ArrayList<>();
    for (SvmAllocation svm : launch.svm()) {
      int id = Pointers.FIRST_SVM + bound.size();
      int index = launch.parameterInto(svm);
      boolean hasSlot = index >= 0 && index < Pointers.MAX_ARGUMENTS;
      boolean hasName = hasSlot && launch.pointer(index) == svm.address();
      bound.add(
          new Allocation(
              id,
              svm.address(),
              hasSlot ? Pointers.FIRST_ARGUMENT + index : id,
              hasName ? launch.kernel().parameters().get(index).name() : svm.name(),
              hasName,
              true,
              launch.elementOf(svm),
              AddressSpace.GLOBAL,
              checks(CheckKind.READ_ONLY) ? svm.access() : Access.READ_WRITE,
              svm.buffer().size(),
              svm.buffer().address(),
              svm.buffer(),
              null));
    }
    allocations.addAll(bound);
    memory.addSvm(bound);
  }

  /** Two arguments with the same buffer are the same pointer. */
  private long[] shareOrPoint(int index, Buffer buffer, Access access) {
    for (Allocation earlier : allocations) {
      boolean same = earlier.buffer() == buffer && earlier.access() == access;
      if (earlier.image() == null && (same || earlier.id() == buffer.id())) {
        return new long[] {earlier.pointer()};
      }
    }
    boolean constant =
        launch.kernel().parameters().get(index).type() instanceof PointerType pointer
            && pointer.space() == AddressSpace.CONSTANT;
    return point(
        index, constant ? AddressSpace.CONSTANT : AddressSpace.GLOBAL, access, buffer, null);
  }

  private long[] point(
      int index, AddressSpace space, Access access, Buffer buffer, @Nullable Image image) {
    return add(index, space, access, buffer.size(), buffer.address(), buffer, image);
  }

  private long[] add(
      int index,
      AddressSpace space,
      Access access,
      long size,
      long origin,
      @Nullable Buffer buffer,
      @Nullable Image image) {
    Variable parameter = launch.kernel().parameters().get(index);
    if (index >= Pointers.MAX_ARGUMENTS) {
      throw new ResourceException(
          "parameter '%s' of kernel '%s' comes too late: only the first %d can be pointers, images or structs"
              .formatted(parameter.name(), launch.kernel().name(), Pointers.MAX_ARGUMENTS));
    }
    Type type = parameter.type() instanceof PointerType to ? to.pointee() : parameter.type();
    int slot = Pointers.FIRST_ARGUMENT + index;
    int id = buffer == null || image != null || buffer.id() == 0 ? slot : buffer.id();
    Allocation allocation =
        new Allocation(
            id,
            Pointers.start(id),
            slot,
            parameter.name(),
            true,
            true,
            type,
            space,
            access,
            size,
            origin,
            buffer,
            image);
    allocations.add(allocation);
    memory.add(allocation);
    return new long[] {allocation.pointer()};
  }

  private void forEachBuffer(Consumer<Buffer> action) {
    for (Allocation allocation : allocations) {
      if (allocation.buffer() != null) {
        action.accept(allocation.buffer());
      }
    }
  }

  public Launch launch() {
    return launch;
  }

  public NdRange range() {
    return launch.range();
  }

  public Settings.Tier tier() {
    return settings.tier();
  }

  boolean checks(CheckKind kind) {
    return settings.checks().contains(kind);
  }

  public PreparedKernel kernel() {
    return kernel;
  }

  public LaunchMemory memory() {
    return memory;
  }

  /** The bits of one of the kernel's parameter components. */
  public long parameter(int component) {
    return parameters[component];
  }

  public Instrumentation.@Nullable Shadow shadow() {
    return shadow;
  }

  /** Whether its checks look at what earlier groups did. */
  public boolean checksInOrder() {
    Instrumentation checks = kernel.instrumentation();
    return checks != null && checks.needsOrder();
  }

  /** How many groups may run side by side with the launch's one shadow. */
  public int maxThreads() {
    return checksInOrder() ? 1 : threadsWithRoomFor(0);
  }

  /** How many threads have room for a group each, and for so many bytes more. */
  public int threadsWithRoomFor(long bytes) {
    long each = kernel.privateSize() * privateBlocks() + localSize + bytes;
    return (int) Math.max(1, MAX_MEMORY_OF_ALL_THREADS / Math.max(1, each));
  }

  /** Whether what is left of the launch is too short to be worth compiling. */
  public boolean prefersInterpreter(long groupsLeft) {
    double least = LEAST_STEPS * groupsLeft * range().groupSize();
    return switch (settings.tier()) {
      case INTERPRETER -> true;
      case JVM, VECTOR -> false;
      case AUTO -> least < kernel.interpreterBudget();
    };
  }

  public long localSize() {
    return localSize;
  }

  /** With no barrier, each work-item ends before the next begins, and takes over its block. */
  int privateBlocks() {
    return kernel.function().hasBarrier() ? range().groupSize() : 1;
  }

  @Override
  public void close() {
    forEachBuffer(Buffer::release);
    if (shadow != null) {
      shadow.close();
    }
  }
}
