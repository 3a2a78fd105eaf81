package cldb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.frontend.profile.Profile;
import cldb.fuzz.ScriptDriver.Kind;
import cldb.fuzz.ScriptDriver.Role;
import cldb.platform.api.Platform;
import cldb.platform.log.PendingLaunch;
import cldb.platform.objects.ApiListener;
import cldb.platform.trace.CallLog;
import cldb.platform.trace.Problem;
import cldb.platform.wire.Attachment;
import cldb.platform.wire.CallHandler;
import cldb.platform.wire.DriverServer;
import cldb.platform.wire.HostProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Whatever a process sends over the driver's socket, each call returns, and the next process is
 * served. An input is a script of calls, one to a line: the slot and the words of {@link
 * ScriptMemory}. What follows a {@code !} is sent as it is, and after {@code !!} on a new socket.
 */
final class FramesTarget implements FuzzTarget {
  /** Makes the objects from {@code @2} to {@code @9}. */
  private static final String OPENING =
      """
      4 0 1 [@1]
      9 @2 @1 2
      14 @2 1 256
      15 @2 1 (0x10B5 0x10DE) 4 4
      26 @2 1 ["kernel void k(global int *a, local int *b, int c) {}"]
      30 @6
      34 @6 "k"
      62 @3 &
      22 @2 0 0x1131 0x1140
      """;

  /** A call may rightly wait for ever on a user event, so a host that makes one is soon killed. */
  private static final int CREATE_USER_EVENT = 84;

  private static final int PATIENCE_MS = 100;

  private final ExecutorService services = Executors.newCachedThreadPool();
  private final Platform platform =
      new Platform(null, Profile.OWN, true, new CallLog(true, null), new Calls());
  private final UnixDomainSocketAddress address;
  private final DriverServer server;
  private volatile boolean failed;
  private long token;

  FramesTarget(Path folder) throws IOException {
    address = UnixDomainSocketAddress.of(folder.resolve("socket"));
    Files.deleteIfExists(address.getPath());
    server = new DriverServer(address.getPath(), new Drivers());
    server.start();
  }

  @Override
  public List<byte[]> seeds() throws IOException {
    List<String> seeds = new ArrayList<>(Examples.lines("calls.txt"));
    seeds.replaceAll(line -> line.replaceFirst(" *#.*", "").replace(" | ", "\n"));
    String flag = "\0".repeat(Long.BYTES);
    long buffer = ScriptMemory.ROOTS + 4 * Long.BYTES;
    String answer = text(ScriptDriver.frame(Kind.ANSWER, 0, List.of(1L)));
    seeds.add("!" + text(ScriptDriver.frame(Kind.CALL, 17, List.of(buffer))) + flag + answer);
    seeds.add("!" + text(ScriptDriver.frame(Kind.CALL, 65, List.of(1L))) + flag + answer + flag);
    seeds.add("!" + text(ScriptDriver.frame(Kind.WRITE_FAILED, 0, List.of(1L))));
    seeds.add("!!" + text(ScriptDriver.hello(Role.LIFELINE, 0)) + answer);
    return seeds.stream().map(seed -> seed.getBytes(ISO_8859_1)).toList();
  }

  @Override
  public List<String> words() throws IOException {
    List<String> words = new ArrayList<>(Examples.lines("numbers.txt"));
    words.addAll(Examples.matches("platform/src/main/java", "*.java", "(0x[12]\\p{XDigit}{3})\\b"));
    words.addAll(List.of(" 0", " 1", " &", " ^", " @4", " @5", " [@8]", " [1 1 1]", "\n18 @4\n"));
    return words;
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    String[] parts = text(input).split("!", 2);
    if (text(input).contains("/") || text(input).contains("\\")) {
      return false; // a program might include a file
    }
    ScriptMemory memory = new ScriptMemory();
    token++;
    try (ScriptDriver _ = connect(memory).greet(Role.LIFELINE, token);
        ScriptDriver calls = connect(memory).greet(Role.CALLS, token)) {
      serveInBackground(connect(memory).greet(Role.MEMORY, token));
      serveInBackground(connect(memory).greet(Role.CALLBACKS, token));
      failed = false;
      play(OPENING, calls, memory);
      assertTrue(!failed, "a new process is not served");
      play(parts[0], calls, memory);
      platform.objects();
      if (parts.length > 1) {
        sendRaw(parts[1], calls, memory);
      }
    } catch (IOException _) {
      failed = true; // one side has hung up
    }
    boolean accepted = !failed;
    platform.awaitEnd(Duration.ofDays(1));
    return accepted;
  }

  private void play(String script, ScriptDriver calls, ScriptMemory memory) throws IOException {
    for (String line : script.lines().toList()) {
      List<Long> words = memory.evaluate(line);
      if (!words.isEmpty()) {
        int slot = Math.floorMod(words.getFirst(), ScriptDriver.SLOTS);
        if (slot == CREATE_USER_EVENT) {
          killSoon(calls);
        }
        memory.returned(calls.call(slot, words.subList(1, words.size())));
      }
    }
  }

  private void sendRaw(String bytes, ScriptDriver calls, ScriptMemory memory) throws IOException {
    boolean anew = bytes.startsWith("!");
    try (ScriptDriver driver = anew ? connect(memory) : calls) {
      killSoon(driver);
      driver.sendLast(bytes.substring(anew ? 1 : 0).getBytes(ISO_8859_1));
    }
  }

  private ScriptDriver connect(ScriptMemory memory) throws IOException {
    return new ScriptDriver(address, memory);
  }

  private void serveInBackground(ScriptDriver service) {
    services.execute(
        () -> {
          try (service) {
            service.serve();
          } catch (IOException _) {
            // cldb hangs up when the process ends.
          }
        });
  }

  private void killSoon(ScriptDriver driver) {
    CompletableFuture.delayedExecutor(PATIENCE_MS, MILLISECONDS, services)
        .execute(
            () -> {
              try {
                driver.close();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  private static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  @Override
  public void close() {
    server.close();
  }

  private final class Calls implements ApiListener {
    @Override
    public void launch(PendingLaunch launch) {
      launch.runOnEngine(_ -> {}); // a range may have any size
    }

    @Override
    public void problem(Problem problem) {
      failed |= problem.kind() == Problem.Kind.FAILED_CALL;
    }
  }

  private final class Drivers implements DriverServer.Peer {
    @Override
    public List<Attachment> attachments(int slot) {
      return Platform.attachments(slot);
    }

    @Override
    public CallHandler connected(HostProcess process, @Nullable CallHandler parent) {
      return platform.serve(process, parent);
    }

    @Override
    public void launcherEnded(OptionalInt exitCode) {}
  }
}
