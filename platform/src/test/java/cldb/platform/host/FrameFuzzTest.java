package cldb.platform.host;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.platform.objects.HostLaunch;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded nonsense, as frames and as arguments. {@code -Dcldb.fuzz.rounds=N} makes it longer. */
class FrameFuzzTest {
  private static final int ROUNDS = Integer.getInteger("cldb.fuzz.rounds", 1);
  private static final int FRAME_BYTES = 120;

  @TempDir Path folder;

  private final Recorder recorder =
      new Recorder() {
        @Override
        public void launch(HostLaunch launch) {
          launch.runOnEngine(_ -> {}); // a range may have any size
        }
      };

  @Test
  void noArgumentCausesAnInternalError() throws Exception {
    Path program = TestHosts.compile("nonsense", folder);
    for (int seed = 0; seed < ROUNDS; seed++) {
      recorder.problems.clear();
      HostExit exit =
          recorder.run(
              TestHosts.command(folder, program, "calls", seed),
              seed % 2 == 0 ? Recorder.DEBUGGING : Recorder.PLAIN);
      assertEquals(0, exit.code(), "seed " + seed + ": " + recorder.output);
      assertTrue(recorder.problems.size() > 1000);
      assertEquals(
          List.of(),
          recorder.messages(false).stream()
              .filter(text -> text.contains("internal error"))
              .distinct()
              .toList(),
          "seed " + seed);
    }
  }

  @Test
  void brokenFramesEndOnlyTheirOwnConnection() throws Exception {
    List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
    Thread.setDefaultUncaughtExceptionHandler((_, failure) -> uncaught.add(failure));
    String name = UUID.randomUUID().toString();
    try (HostSession session = HostSession.listen(name, Recorder.DEBUGGING, recorder)) {
      var address = UnixDomainSocketAddress.of(SessionFolder.named(name).socket());
      for (int seed = 0; seed < 300 * ROUNDS; seed++) {
        sendNonsense(address, new Random(seed), seed);
      }
      assertFalse(session.trace().page("", false, 0, 1).calls().isEmpty());
      try (AttachedHost host =
          AttachedHost.start(
              name, TestHosts.command(folder, TestHosts.compile("memory", folder), "fills"))) {
        assertEquals(0, host.waitFor().code());
      }
    } finally {
      Thread.setDefaultUncaughtExceptionHandler(before);
    }
    assertEquals(List.of(), uncaught);
  }

  private static void sendNonsense(UnixDomainSocketAddress address, Random random, long token)
      throws IOException {
    try (SocketChannel lifeline = SocketChannel.open(address);
        SocketChannel calls = SocketChannel.open(address)) {
      lifeline.write(
          frame(0, 1).putLong(0).putLong(token).putLong(-1).putLong(Integer.MAX_VALUE).clear());
      lifeline.read(ByteBuffer.allocate(1));
      calls.write(frame(0, 1).putLong(1).putLong(token).clear());
      ByteBuffer bytes = ByteBuffer.allocate(1024).order(ByteOrder.nativeOrder());
      while (bytes.remaining() >= 2 * FRAME_BYTES) {
        ByteBuffer frame =
            frame(random.nextInt(8) == 0 ? random.nextInt(6) : 1, random.nextInt(152));
        while (frame.hasRemaining()) {
          frame.putLong(random.nextBoolean() ? 0 : random.nextLong() >> random.nextInt(Long.SIZE));
        }
        bytes.put(frame.clear()).putLong(0);
      }
      calls.write(bytes.limit(random.nextInt(bytes.position())).position(0));
      calls.shutdownOutput();
      try {
        while (calls.read(bytes.clear()) >= 0) {
          bytes.clear();
        }
      } catch (IOException _) {
        // cldb has hung up with bytes unread, which is as good an end.
      }
    }
  }

  private static ByteBuffer frame(int kind, int slot) {
    return ByteBuffer.allocate(FRAME_BYTES)
        .order(ByteOrder.nativeOrder())
        .putInt(kind)
        .putInt(slot);
  }
}
