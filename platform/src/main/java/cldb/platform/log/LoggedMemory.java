package cldb.platform.log;

import cldb.engine.memory.Buffer;
import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;

/**
 * The bytes of a buffer with its sub-buffers, or of an image: the same object from its {@link
 * LoggedCommand.Create} to its {@link LoggedCommand.Release}, and zeros or {@link #garbage} at
 * first. Only its name, its size, its address and {@link #standIn} outlast it.
 */
public interface LoggedMemory {
  /** What the user knows it as, such as {@code buffer#3}. */
  String name();

  /** Its size in bytes. */
  long size();

  /** Under chaos, the seed from which {@link cldb.engine.memory.Garbage} has filled it. */
  default OptionalLong garbage() {
    return OptionalLong.empty();
  }

  /** Where the host has it, if it is shared virtual memory; else 0. */
  long svmAddress();

  /** All its bytes, of which these are up to date. They may have to come from a real device. */
  MemorySegment toRead(long offset, long length);

  /** Whether reading it takes nothing from a real device. */
  boolean isCurrentOnEngine();

  /** The engine's copy, up to date. It must not be changed. */
  Buffer onEngine();

  /** A new buffer that shows its past after its release, to the same pointers and watchpoints. */
  Buffer standIn();
}
