package cldb.platform.log;

import cldb.engine.memory.Buffer;
import java.lang.foreign.MemorySegment;

/** A memory that has no copy on a real device, such as a launch file's. */
public record EngineMemory(String name, Buffer onEngine) implements LoggedMemory {
  @Override
  public long size() {
    return onEngine.size();
  }

  @Override
  public MemorySegment toRead(long offset, long length) {
    return onEngine.segment();
  }

  @Override
  public boolean isCurrentOnEngine() {
    return true;
  }
}
