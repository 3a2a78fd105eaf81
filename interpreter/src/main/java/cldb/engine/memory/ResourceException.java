package cldb.engine.memory;

import cldb.frontend.source.ExplainedFailure;

/** A program or launch needs more than the machine or a stated limit allows. For users to read. */
public final class ResourceException extends ExplainedFailure {
  private static final long serialVersionUID = 1L;

  public ResourceException(String message) {
    super(message);
  }
}
