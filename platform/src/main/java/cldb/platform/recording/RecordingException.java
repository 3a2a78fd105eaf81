package cldb.platform.recording;

/** A recording cannot be begun or read. The message names it, and the cause. */
public final class RecordingException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  RecordingException(String message) {
    super(message);
  }
}
