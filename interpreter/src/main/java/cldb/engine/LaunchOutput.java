package cldb.engine;

/** Takes what a launch has to say while it runs, from one thread at a time. */
public interface LaunchOutput {
  /** The output of printf calls, in the launch's order. */
  void print(byte[] text);

  /** A remark for the user, such as that a work-item waits for one that comes later. */
  default void notice(String message) {}

  /** Words for a bug in cldb that the launch has survived. Whoever keeps a log names it in them. */
  default String describeDefect(String doing, Throwable defect) {
    return "internal error while " + doing + ": " + defect;
  }
}
