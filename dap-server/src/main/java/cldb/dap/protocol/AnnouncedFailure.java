package cldb.dap.protocol;

import cldb.frontend.source.ExplainedFailure;

/** A request's failure that the editor has had as an event, and must not show a second time. */
public final class AnnouncedFailure extends ExplainedFailure {
  private static final long serialVersionUID = 1L;

  public AnnouncedFailure(ExplainedFailure cause) {
    super(cause.explanation(), cause);
  }
}
