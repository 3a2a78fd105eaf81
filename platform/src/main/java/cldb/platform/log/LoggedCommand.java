package cldb.platform.log;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.SvmAllocation;
import cldb.platform.executor.Region;
import cldb.platform.programs.BuiltProgram;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What an entry of the log does. Rectangles and images differ from buffers only in their areas. */
public sealed interface LoggedCommand {
  /** Why bytes move between the host and a memory. */
  enum Cause {
    /** The host asked for just that. */
    TRANSFER,
    /** A memory starts with the host's data. */
    CREATION,
    /** A map shows the bytes, and its unmap takes all of them back, changed or not. */
    MAP,
    /** {@code CL_MEM_USE_HOST_PTR}: bytes are taken before each use, changed or not. */
    HOST_POINTER
  }

  /** Where a launch runs. */
  enum Side {
    ENGINE,
    DEVICE
  }

  /** A memory begins. */
  record Create(LoggedMemory memory) implements LoggedCommand {}

  /** A memory ends. It can be read until this entry has started. */
  record Release(LoggedMemory memory) implements LoggedCommand {}

  /** Bytes come from the host. */
  record Write(Area to, HostArea from, Cause cause) implements LoggedCommand {
    /** Whether they come whether or not the host has touched them. */
    public boolean isWholesale() {
      return cause == Cause.MAP || cause == Cause.HOST_POINTER;
    }
  }

  /** Bytes go to the host. */
  record Read(Area from, HostArea to, Cause cause) implements LoggedCommand {}

  /** Bytes go from one area to another of the same size. */
  record Copy(Area from, Area to) implements LoggedCommand {}

  /** Each row of an area repeats a pattern, which nobody changes. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Fill(Area to, byte[] pattern) implements LoggedCommand {
    /** Fills a region of some bytes. */
    public static void repeat(byte[] pattern, Region region, MemorySegment into) {
      region.forEachRun(region, (at, _, size) -> repeat(pattern, into.asSlice(at, size)));
    }

    private static void repeat(byte[] pattern, MemorySegment run) {
      MemorySegment.copy(
          MemorySegment.ofArray(pattern), 0, run, 0, Math.min(pattern.length, run.byteSize()));
      for (long done = pattern.length; done < run.byteSize(); done *= 2) {
        MemorySegment.copy(run, 0, run, done, Math.min(done, run.byteSize() - done));
      }
    }
  }

  /** The host gets an area to use. A {@link Read} follows if bytes have to move. */
  record Map(Area area, HostArea at, boolean writable) implements LoggedCommand {}

  /** The host gives an area back. A {@link Write} comes first if bytes have to move. */
  record Unmap(Area area, HostArea at, boolean writable) implements LoggedCommand {}

  /** A command that only takes its place in a queue: a marker, a barrier or a migration. */
  record Marker(boolean isBarrier) implements LoggedCommand {}

  /**
   * A kernel runs.
   *
   * @param number its place among the run's launches, from 1
   * @param nth its place among the launches of kernels of its name, from 1
   * @param svm the shared virtual memory that it may reach, each allocation whole
   */
  record Launch(
      long number,
      long nth,
      BuiltProgram program,
      String kernelName,
      LaunchRange range,
      List<LoggedArgument> arguments,
      List<LoggedArgument.Memory> svm,
      Side side)
      implements LoggedCommand {
    /** Whether the engine runs it or stands in for its device, as it does in a recording. */
    public boolean reachesEngine() {
      return side == Side.ENGINE
          || memories().stream().anyMatch(given -> given.memory() instanceof EngineMemory);
    }

    /** All that it may touch: its buffers and images, then its shared virtual memory. */
    public List<LoggedArgument.Memory> memories() {
      List<LoggedArgument.Memory> all = new ArrayList<>(arguments.size() + svm.size());
      for (LoggedArgument argument : arguments) {
        if (argument instanceof LoggedArgument.Memory given) {
          all.add(given);
        }
      }
      all.addAll(svm);
      return all;
    }

    /** What the argument at an index is or points to; of SVM, the part from the pointer on. */
    public Optional<LoggedArgument.Memory> memoryAt(int index) {
      return switch (arguments.get(index)) {
        case LoggedArgument.Memory given -> Optional.of(given);
        case LoggedArgument.Plain(Argument.SvmPointer(long address)) -> svmFrom(address);
        case LoggedArgument.Plain _ -> Optional.empty();
      };
    }

    private Optional<LoggedArgument.Memory> svmFrom(long address) {
      for (LoggedArgument.Memory whole : svm) {
        long offset = address - whole.memory().svmAddress();
        if (offset >= 0 && offset < whole.size()) {
          return Optional.of(
              new LoggedArgument.Memory(
                  whole.memory(), offset, whole.size() - offset, 0, null, whole.access(), true));
        }
      }
      return Optional.empty();
    }

    /** The same launch of this kernel, over the buffers that stand for the run's memories. */
    public cldb.engine.Launch over(Kernel kernel, Function<LoggedMemory, Buffer> buffers) {
      List<Argument> given = new ArrayList<>();
      for (LoggedArgument argument : arguments) {
        int first = arguments.indexOf(argument);
        given.add(first < given.size() ? given.get(first) : argument.over(buffers));
      }
      List<SvmAllocation> shared = new ArrayList<>(svm.size());
      for (LoggedArgument.Memory whole : svm) {
        LoggedMemory memory = whole.memory();
        shared.add(
            new SvmAllocation(
                memory.name(), memory.svmAddress(), buffers.apply(memory), whole.access()));
      }
      return new cldb.engine.Launch(kernel, range.forEngine(), given, shared, number, nth);
    }
  }
}
