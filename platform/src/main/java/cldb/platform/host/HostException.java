package cldb.platform.host;

import org.jspecify.annotations.Nullable;

/** A host could not be started or waited for. The message is for the user. */
public final class HostException extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean programMissing;

  HostException(String message) {
    this(message, null, false);
  }

  HostException(String message, Throwable cause) {
    this(message, cause, false);
  }

  HostException(String message, @Nullable Throwable cause, boolean programMissing) {
    super(message, cause);
    this.programMissing = programMissing;
  }

  /** Whether the system could not find or run the host's program. */
  public boolean isProgramMissing() {
    return programMissing;
  }
}
