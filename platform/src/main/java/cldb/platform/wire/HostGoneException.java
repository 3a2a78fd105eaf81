package cldb.platform.wire;

/** The host's process has ended, or has sent something that is not a frame. */
public final class HostGoneException extends RuntimeException {
  private static final long serialVersionUID = 1;

  HostGoneException(String how) {
    super(how);
  }

  HostGoneException(Throwable cause) {
    super("the host has ended", cause);
  }
}
