package cldb.engine.replay;

/** An expression or an edit could not be carried out, and changed nothing. For users to read. */
public final class EvaluationException extends Exception {
  private static final long serialVersionUID = 1L;

  EvaluationException(String message) {
    super(message);
  }
}
