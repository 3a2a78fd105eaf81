package cldb.platform.log;

import cldb.engine.memory.Buffer;
import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;

/** A memory that has no copy on a real device, such as a launch file's. */
public record EngineMemory(String name, Buffer onEngine, OptionalLong garbage, long svmAddress)
    implements LoggedMemory {
  /** One that began as zeros, and is no shared virtual memory. */
  public EngineMemory(String name, Buffer onEngine) {
    this(name, onEngine, OptionalLong.empty(), 0);
  }

  @Override
  public long size() {
    return onEngine.size();
  }

  @Override
  public MemorySegment toRead(long offset, long length) {
    return onEngine.segment();
  }

  @Override
  public Buffer standIn() {
    return onEngine.standIn();
  }

  @Override
  public boolean isCurrentOnEngine() {
    return true;
  }
}
