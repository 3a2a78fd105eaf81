package cldb.platform.recording;

import cldb.frontend.source.ExplainedFailure;

/** A recording cannot be begun or read. The message names it, and the cause. */
public final class RecordingException extends ExplainedFailure {
  private static final long serialVersionUID = 1L;

  RecordingException(String message) {
    super(message);
  }
}
