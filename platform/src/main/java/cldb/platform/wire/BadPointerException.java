package cldb.platform.wire;

import cldb.frontend.source.ExplainedFailure;

/** The host has passed a pointer to memory that it does not have. */
public final class BadPointerException extends ExplainedFailure {
  private static final long serialVersionUID = 1;

  private final long address;

  BadPointerException(long address, String what) {
    super("the host's memory at 0x" + Long.toHexString(address) + " " + what);
    this.address = address;
  }

  /** Where the access began. */
  public long address() {
    return address;
  }
}
