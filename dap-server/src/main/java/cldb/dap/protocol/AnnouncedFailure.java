package cldb.dap.protocol;

/** A request's failure that the editor has had as an event, and must not show a second time. */
public final class AnnouncedFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public AnnouncedFailure(RuntimeException cause) {
    super(cause.getMessage(), cause);
  }
}
