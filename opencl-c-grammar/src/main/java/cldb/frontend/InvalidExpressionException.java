package cldb.frontend;

import cldb.frontend.source.Diagnostic;

/** A debugger's expression does not compile. The message is that of its first error. */
public final class InvalidExpressionException extends Exception {
  private static final long serialVersionUID = 1;

  InvalidExpressionException(Diagnostic error) {
    super(error.message());
  }
}
