package cldb.platform.history;

import cldb.platform.log.Area;
import cldb.platform.log.LoggedCommand;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds the command that last wrote any of some bytes, and follows them through copies. */
public final class WriterSearch {
  private final Past past;
  private final List<HistoryStep> copies = new ArrayList<>();
  private MemoryRange bytes;
  private boolean standsIn;

  /** A search for bytes as they are at some position. */
  public WriterSearch(Past past, MemoryRange bytes) {
    this.past = past;
    this.bytes = bytes;
  }

  /**
   * Returns a write of the host's, a fill, a launch, or the creation of a memory that nothing has
   * written. A launch that cannot be repeated counts if it may have. Empty if none is kept.
   */
  public Optional<HistoryStep> findBefore(long position) {
    Optional<HistoryStep> found = past.findLast(position, this::mayWrite, this::writes);
    while (found.isPresent()
        && found.get().entry().command() instanceof LoggedCommand.Copy(Area from, Area to)) {
      copies.add(found.get());
      bytes = bytes.copiedFrom(from, to).orElseThrow();
      found = past.findLast(found.get().position(), this::mayWrite, this::writes);
    }
    return found;
  }

  /** The bytes, where they were before the copies. */
  public MemoryRange bytes() {
    return bytes;
  }

  /** The copies that were followed, the latest first. */
  public List<HistoryStep> copies() {
    return List.copyOf(copies);
  }

  /** Whether the engine has answered for a launch that ran on a real device. */
  public boolean standsIn() {
    return standsIn;
  }

  private boolean mayWrite(HistoryStep step) {
    return switch (step.entry().command()) {
      case LoggedCommand.Create create -> create.memory().equals(bytes.memory());
      case LoggedCommand.Write write -> bytes.in(write.to()).isPresent();
      case LoggedCommand.Fill fill -> bytes.in(fill.to()).isPresent();
      case LoggedCommand.Copy copy -> bytes.in(copy.to()).isPresent();
      case LoggedCommand.Launch _ -> step.written.stream().anyMatch(bytes::overlaps);
      default -> false;
    };
  }

  private boolean writes(HistoryStep step) {
    return switch (step.entry().command()) {
      case LoggedCommand.Write write when write.isWholesale() -> changes(step);
      case LoggedCommand.Launch launch
          when past.knowsInputs() && Past.recipeOf(step).isPresent() -> {
        standsIn |= launch.side() == LoggedCommand.Side.DEVICE;
        yield past.passStoringTo(bytes);
      }
      default -> true;
    };
  }

  /** Nobody sees the host store to its own memory, so only a change tells that it has. */
  private boolean changes(HistoryStep step) {
    byte[] before = read();
    past.goTo(step.position() + 1);
    return !Arrays.equals(before, read());
  }

  private byte[] read() {
    return past.buffer(bytes.memory())
        .segment()
        .asSlice(bytes.offset(), bytes.size())
        .toArray(ValueLayout.JAVA_BYTE);
  }
}
