package cldb.platform.executor;

import cldb.frontend.source.ExplainedFailure;

/** A call that a real device refused. */
public final class DeviceException extends ExplainedFailure {
  private static final long serialVersionUID = 1;

  private final int code;

  /**
   * Describes the refusal.
   *
   * @param code the device's OpenCL error code
   * @param message the cause in plain words, or the log of a failed build
   */
  public DeviceException(int code, String message) {
    super(message);
    this.code = code;
  }

  /** The device's OpenCL error code. */
  public int code() {
    return code;
  }
}
