package cldb.platform.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Where the calls and the problems of one host go. Safe for any thread. */
public final class CallLog {
  private final Trace trace = new Trace(Trace.CAPACITY);
  private final Problems problems = new Problems();
  private final AtomicLong calls = new AtomicLong();
  private final boolean keepsTrace;
  private final @Nullable TraceFile file;

  /** A log that keeps calls in memory, writes them to a file, does both, or neither. */
  public CallLog(boolean keepsTrace, @Nullable Path traceFile) throws IOException {
    this.keepsTrace = keepsTrace;
    this.file = traceFile == null ? null : new TraceFile(traceFile);
  }

  /** A host has started, so its trace replaces an older one. */
  public void begin() {
    if (file != null) {
      file.begin();
    }
  }

  /** The calls in memory. */
  public Trace trace() {
    return trace;
  }

  /** The problems so far. */
  public Problems problems() {
    return problems;
  }

  /** The number of a call that begins. */
  public long nextNumber() {
    return calls.incrementAndGet();
  }

  /** Whether calls go anywhere; if not, describing them is wasted. */
  public boolean wantsCalls() {
    return keepsTrace || file != null;
  }

  /** Records a call that has ended. */
  public void add(TracedCall call) {
    if (keepsTrace) {
      trace.add(call);
    }
    if (file != null) {
      file.add(call);
    }
  }

  /** Completes the file, and says why if it is not whole. */
  public Optional<String> close() {
    return file == null ? Optional.empty() : file.close();
  }
}
