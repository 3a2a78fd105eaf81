package cldb.engine.replay;

/** The nanoseconds that running from the launch's start to the present moment has taken. */
final class RunClock {
  private long before;
  private long started;

  void start() {
    started = System.nanoTime();
  }

  void stop() {
    before = read();
  }

  /** Only while it runs. */
  long read() {
    return before + System.nanoTime() - started;
  }

  void restartAt(long nanos) {
    before = nanos;
    start();
  }
}
