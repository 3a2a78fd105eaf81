package cldb.debugger.session;

/** Where a {@link Run} is in its life. It only ever moves down this list. */
enum RunState {
  /** Its target runs, or is held at a stop. */
  LIVE,
  /** The user has ended it, and its target has yet to go. */
  TERMINATING,
  /** Its target has ended: the last things are said, and what it holds is freed. */
  FINISHING;

  boolean hasEnded() {
    return this == FINISHING;
  }
}
