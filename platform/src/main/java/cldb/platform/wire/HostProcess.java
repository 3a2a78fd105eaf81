package cldb.platform.wire;

import cldb.platform.stack.HostStack;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One process that has loaded the driver. Safe for any thread: one that is serving a call of this
 * process reaches it through the caller, and any other through the driver's service threads.
 */
public final class HostProcess implements HostMemory {
  /**
   * A callback may itself be waiting for the thread that waits for it. Each wait in vain halves the
   * next, so that a host with this habit is not slowed for long.
   */
  private static final long FIRST_CALLBACK_PATIENCE_MS = 200;

  private static final long LEAST_CALLBACK_PATIENCE_MS = 2;

  private final long pid;
  private final long dispatchTable;
  private final long rootObjects;
  private final int wordBytes;

  @SuppressWarnings("ThreadLocalUsage") // its threads serve this process alone, and end with it
  private final ThreadLocal<@Nullable Connection> caller = new ThreadLocal<>();

  private final CompletableFuture<Connection> memoryService = new CompletableFuture<>();
  private final CompletableFuture<Connection> callbackService = new CompletableFuture<>();
  private final ExecutorService callbacks =
      Executors.newSingleThreadExecutor(DriverServer.threads("cldb-callbacks"));
  private CompletableFuture<Void> lastCallback = CompletableFuture.completedFuture(null);
  private volatile @Nullable Thread callbackThread;
  private long callbackPatienceMs = FIRST_CALLBACK_PATIENCE_MS;

  HostProcess(long pid, long dispatchTable, long rootObjects, int wordBytes) {
    this.wordBytes = wordBytes;
    this.pid = pid;
    this.dispatchTable = dispatchTable;
    this.rootObjects = rootObjects;
  }

  /** The system's id of the process. */
  public long pid() {
    return pid;
  }

  /** The address of the driver's entry points, with which every object's handle must begin. */
  public long dispatchTable() {
    return dispatchTable;
  }

  /** The address of two handles that stay the same in a forked child. */
  public long rootObjects() {
    return rootObjects;
  }

  /** Where the host made the call that this thread is serving. */
  public HostStack callersStack() {
    Connection connection = caller.get();
    return connection == null ? HostStack.NONE : connection.stack();
  }

  /** The bytes of its {@code size_t} and of its pointers: 8, or 4. */
  public int wordBytes() {
    return wordBytes;
  }

  /** Whether the process is gone. */
  public boolean hasEnded() {
    return callbacks.isShutdown();
  }

  @Override
  public void read(long address, MemorySegment into) {
    use(connection -> connection.read(address, into));
  }

  @Override
  public void write(long address, MemorySegment from) {
    use(connection -> connection.write(address, from));
  }

  @Override
  public void confirmWrites() {
    use(Connection::confirmWrites);
  }

  @Override
  public long allocate(long size, long alignment) {
    long[] address = new long[1];
    use(connection -> address[0] = connection.allocate(size, alignment));
    return address[0];
  }

  @Override
  public void free(long address) {
    use(connection -> connection.free(address));
  }

  @Override
  public void patch(long address, MemorySegment before, MemorySegment after) {
    use(connection -> connection.patch(address, before, after));
  }

  /** Puts zeroed pages at an address; false if the host has something there, or no room. */
  public boolean mapPages(long address, long size) {
    boolean[] mapped = new boolean[1];
    use(connection -> mapped[0] = connection.mapPages(address, size));
    return mapped[0];
  }

  /** Takes away what {@link #mapPages} gave. */
  public void unmapPages(long address, long size) {
    use(connection -> connection.unmapPages(address, size));
  }

  /** Writes to the host's stdout and flushes it. Does nothing once the host has ended. */
  public void print(byte[] text) {
    try {
      use(connection -> connection.print(text));
    } catch (HostGoneException _) {
      // Nobody is left to read it.
    }
  }

  /** Calls a function of the host on the calling thread if there is one, and otherwise later. */
  public void callBack(long function, long... arguments) {
    Connection connection = caller.get();
    if (connection == null) {
      callBackLater(() -> {}, function, arguments);
    } else {
      connection.callBack(function, arguments);
    }
  }

  /** Calls a function of the host on the driver's own thread, and then runs {@code afterwards}. */
  public synchronized void callBackLater(Runnable afterwards, long function, long... arguments) {
    if (hasEnded()) {
      return;
    }
    Runnable callback =
        () -> {
          Connection connection = await(callbackService);
          callbackThread = Thread.currentThread();
          caller.set(connection);
          connection.callBack(function, arguments);
          afterwards.run();
        };
    lastCallback = CompletableFuture.runAsync(callback, callbacks).exceptionally(_ -> null);
  }

  /** Gives the callbacks that are due a moment to run: hosts expect that of a finished command. */
  public void letCallbacksRun() {
    CompletableFuture<Void> last;
    long patience;
    synchronized (this) {
      last = lastCallback;
      patience = callbackPatienceMs;
    }
    if (last.isDone() || Thread.currentThread().equals(callbackThread)) {
      return;
    }
    last.copy().completeOnTimeout(null, patience, TimeUnit.MILLISECONDS).join();
    if (!last.isDone()) {
      synchronized (this) {
        callbackPatienceMs = Math.max(patience / 2, LEAST_CALLBACK_PATIENCE_MS);
      }
    }
  }

  void serveCalls(Connection connection) {
    caller.set(connection);
    connection.serve();
  }

  void serveMemoryThrough(Connection connection) {
    memoryService.complete(connection);
  }

  void serveCallbacksThrough(Connection connection) {
    callbackService.complete(connection);
  }

  synchronized void end() {
    callbacks.shutdown();
    memoryService.cancel(false);
    callbackService.cancel(false);
  }

  private void use(Consumer<Connection> action) {
    Connection connection = caller.get();
    if (connection != null) {
      action.accept(connection);
      return;
    }
    Connection service = await(memoryService);
    synchronized (memoryService) {
      action.accept(service);
      service.confirmWrites();
    }
  }

  private static Connection await(CompletableFuture<Connection> service) {
    try {
      return service.join();
    } catch (CancellationException e) {
      throw new HostGoneException(e);
    }
  }
}
