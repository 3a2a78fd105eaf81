package cldb.frontend.builtin;

/** Inline assembly that is wrong, or that the library cannot run. The message says which. */
public final class AssemblyException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public AssemblyException(String message) {
    super(message, null, false, false);
  }
}
