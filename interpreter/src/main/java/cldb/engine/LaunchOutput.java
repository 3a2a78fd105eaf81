package cldb.engine;

/** Takes what a launch has to say while it runs, from one thread at a time. */
public interface LaunchOutput {
  /** The output of printf calls, in the launch's order. */
  void print(byte[] text);

  /** A remark for the user, such as that a work-item waits for one that comes later. */
  default void notice(String message) {}
}
