package cldb.platform.launchfile;

import cldb.frontend.source.ExplainedFailure;

/** A launch that cannot be read, does not fit its kernel, or whose results cannot be saved. */
public final class LaunchFileException extends ExplainedFailure {
  private static final long serialVersionUID = 1L;

  LaunchFileException(String place, String problem) {
    super(place + ": error: " + problem);
  }
}
