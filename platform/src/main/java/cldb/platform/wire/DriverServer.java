package cldb.platform.wire;

import cldb.platform.system.Listener;
import cldb.platform.system.OperatingSystem;
import cldb.platform.wire.Frames.Kind;
import cldb.platform.wire.Frames.Message;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Listens for drivers, sorts their connections into processes, and gives each caller a thread. */
public final class DriverServer implements AutoCloseable {
  /** Whoever answers the drivers. */
  public interface Peer {
    /** What travels with the call in a slot, in the order of its parameters. */
    List<Attachment> attachments(int slot);

    /** A process has loaded the driver; {@code parent} serves the one it was forked from. */
    CallHandler connected(HostProcess process, @Nullable CallHandler parent);

    /** The host of a {@link Launcher} has ended; there is no code if the launcher itself died. */
    void launcherEnded(OptionalInt exitCode);
  }

  /** What a connection is for: the roles of wire.h, and one for a {@link Launcher}. */
  enum Role {
    LIFELINE,
    CALLS,
    MEMORY,
    CALLBACKS,
    LAUNCHER
  }

  /** The words of a driver's first frame, after the role. A token tells its process from others. */
  private record Hello(
      long token,
      long parentsToken,
      long pid,
      long thread,
      long dispatchTable,
      long rootObjects,
      int wordBytes) {
    static Hello of(long[] words) {
      return new Hello(
          words[1],
          words[2],
          words[3],
          words[4],
          words[5],
          words[6],
          words[7] == Integer.BYTES ? Integer.BYTES : Long.BYTES);
    }
  }

  private record Client(HostProcess process, CallHandler handler, Set<Frames> services) {}

  /** Callers compile programs and nest callbacks. */
  private static final long STACK_BYTES = 16 << 20;

  private final Listener listener;
  private final Peer peer;
  private final Map<Long, Client> clients = new ConcurrentHashMap<>();
  private final Set<Frames> open = ConcurrentHashMap.newKeySet();

  /** Listens on a new socket. Drivers that connect wait until {@link #start}. */
  public DriverServer(Path socket, Peer peer) throws IOException {
    this.peer = peer;
    this.listener = OperatingSystem.CURRENT.folders().listen(socket);
  }

  /** Makes threads on which the API may do anything, and which do not keep cldb alive. */
  public static ThreadFactory threads(String name) {
    return Thread.ofPlatform().name(name).daemon().stackSize(STACK_BYTES).factory();
  }

  /** Begins to serve drivers. */
  public void start() {
    threads("cldb-listener").newThread(this::acceptAll).start();
  }

  private void acceptAll() {
    ThreadFactory threads = threads("cldb-host");
    try {
      while (true) {
        Frames frames = new Frames(listener.accept());
        open.add(frames);
        threads.newThread(() -> welcome(frames)).start();
      }
    } catch (IOException _) {
      close(); // the usual end; otherwise drivers learn that nobody serves them
    }
  }

  private void welcome(Frames frames) {
    boolean handedOver = false;
    try {
      Message hello = frames.receive();
      long role = hello.words[0];
      if (hello.kind == Kind.HELLO
          && hello.slot == Frames.VERSION
          && role >= 0
          && role < Role.values().length) {
        handedOver = serve(Role.values()[(int) role], Hello.of(hello.words), frames);
      }
    } catch (HostGoneException _) {
      // Every connection ends this way.
    } finally {
      if (!handedOver) {
        discard(frames);
      }
    }
  }

  /** Returns whether the connection is now a service of its process, and stays open. */
  private boolean serve(Role role, Hello hello, Frames frames) {
    Client client = clients.get(hello.token);
    if (role == Role.LIFELINE) {
      watchProcess(hello, frames);
    } else if (role == Role.LAUNCHER) {
      watchLauncher(frames);
    } else if (client != null) {
      Connection connection =
          new Connection(
              frames, client.handler, slot -> attachments(slot, hello.wordBytes), hello.thread);
      switch (role) {
        case MEMORY -> client.process.serveMemoryThrough(connection);
        case CALLBACKS -> client.process.serveCallbacksThrough(connection);
        default -> client.process.serveCalls(connection);
      }
      return role != Role.CALLS && client.services.add(frames) && clients.containsKey(hello.token);
    }
    return false;
  }

  private void watchProcess(Hello hello, Frames lifeline) {
    HostProcess process =
        new HostProcess(hello.pid, hello.dispatchTable, hello.rootObjects, hello.wordBytes);
    Client parent = clients.get(hello.parentsToken);
    CallHandler handler = peer.connected(process, parent == null ? null : parent.handler);
    Client client = new Client(process, handler, ConcurrentHashMap.newKeySet());
    clients.put(hello.token, client);
    try {
      lifeline.send(MemorySegment.ofArray(attachmentTable(hello.wordBytes)));
      lifeline.receiveWord();
    } finally {
      clients.remove(hello.token);
      client.services.forEach(this::discard);
      process.end();
      handler.ended();
    }
  }

  private void watchLauncher(Frames frames) {
    OptionalInt exitCode = OptionalInt.empty();
    try {
      exitCode = OptionalInt.of((int) frames.receive().words[0]);
    } finally {
      peer.launcherEnded(exitCode);
    }
  }

  private List<Attachment> attachments(int slot, int wordBytes) {
    List<Attachment> wide = peer.attachments(slot);
    return wordBytes == Long.BYTES
        ? wide
        : wide.stream().map(attachment -> attachment.forWords(wordBytes)).toList();
  }

  private byte[] attachmentTable(int wordBytes) {
    byte[] table = new byte[Frames.SLOTS * Frames.MAX_WORDS * 2];
    for (int slot = 0; slot < Frames.SLOTS; slot++) {
      for (Attachment attachment : attachments(slot, wordBytes)) {
        int at = (slot * Frames.MAX_WORDS + attachment.parameter()) * 2;
        table[at] = (byte) (attachment.counter() + 1);
        table[at + 1] = (byte) attachment.unit();
      }
    }
    return table;
  }

  private void discard(Frames frames) {
    frames.close();
    open.remove(frames);
  }

  /** Stops listening and hangs up on every driver, whose calls then return an error. */
  @Override
  public void close() {
    listener.close();
    open.forEach(this::discard);
  }
}
