package cldb.platform.recording;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.platform.executor.Region;
import cldb.platform.log.Area;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.log.RunListener;
import cldb.platform.log.RunLog;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  private static final int SMALL = 256;
  private static final long ROOMY = 1 << 30;

  @TempDir Path temporary;
  private final List<String> notes = new ArrayList<>();

  /** Each command with its origin, and what all memory holds after it. */
  private static final class Account implements RunListener {
    final List<String> lines = new ArrayList<>();
    private final List<LoggedMemory> memories = new ArrayList<>();

    @Override
    public void ended(Entry entry, boolean completed) {
      switch (entry.command()) {
        case LoggedCommand.Create(LoggedMemory memory) -> memories.add(memory);
        case LoggedCommand.Release(LoggedMemory memory) -> memories.remove(memory);
        default -> {}
      }
      var line = new StringBuilder(entry.command().getClass().getSimpleName() + entry.origin());
      for (LoggedMemory memory : memories) {
        byte[] bytes = MadeUpRun.bytes(memory).toArray(ValueLayout.JAVA_BYTE);
        line.append(' ').append(memory.name()).append('=').append(Arrays.hashCode(bytes));
      }
      lines.add(line.toString());
    }
  }

  private Path folder() {
    return temporary.resolve("d\u00e9j\u00e0 vu");
  }

  private Path commands() {
    return folder().resolve(Recording.COMMANDS);
  }

  private Recorder start(long outputBytes) {
    return Recorder.start(
        new Recorder.Request(folder(), outputBytes), new Manifest("Chip"), notes::add);
  }

  private static List<String> record(Recorder recorder, int size, Consumer<MadeUpRun> host) {
    var run = new MadeUpRun(size);
    var account = new Account();
    run.log.listen(account);
    run.log.listen(recorder);
    host.accept(run);
    recorder.finish(Optional.empty());
    return account.lines;
  }

  private static Consumer<MadeUpRun> random(long seed, int commands) {
    return run -> {
      var random = new Random(seed);
      for (int n = 0; n < commands; n++) {
        run.anyCommand(random);
      }
    };
  }

  private List<String> replay() {
    var log = new RunLog();
    var account = new Account();
    log.listen(account);
    var listener =
        new ReplayListener() {
          @Override
          public void note(String message) {
            notes.add(message);
          }
        };
    try (var replay = new Replay(Recording.open(folder()), log, listener)) {
      replay.play(launch -> launch.runOnEngine(MadeUpRun::run));
    }
    return account.lines;
  }

  private void assertNoted(String part) {
    assertTrue(notes.stream().anyMatch(note -> note.contains(part)), notes::toString);
  }

  @Test
  void aReplayLogsTheSameCommandsAndLeavesTheSameBytesAfterEach() {
    List<String> happened = record(start(ROOMY), SMALL, random(1, 1500));
    assertEquals(happened, replay());
    assertNoted("the first that ran on 'Chip'");
    assertNoted("the replay goes on from the recorded ones");
    assertEquals(2, notes.size(), notes::toString);
  }

  @Test
  void cutAnywhereItHoldsTheCommandsBeforeTheCut() throws IOException {
    List<String> happened = record(start(ROOMY), SMALL, random(2, 30));
    byte[] whole = Files.readAllBytes(commands());
    int most = 0;
    for (int length = 0; length < whole.length; length += length < 40 ? 1 : 13) {
      Files.write(commands(), Arrays.copyOf(whole, length));
      notes.clear();
      List<String> replayed = replay();
      assertNoted("ends early");
      assertTrue(replayed.size() >= most);
      most = replayed.size();
      // The last may be a launch whose outputs were still to come.
      int sure = most > 0 && replayed.getLast().startsWith("Launch") ? most - 1 : most;
      assertEquals(happened.subList(0, sure), replayed.subList(0, sure));
    }
    assertTrue(most >= happened.size() - 1);
  }

  @Test
  void everyChangedByteIsFoundBeforeAnythingRuns() throws IOException {
    record(start(ROOMY), SMALL, random(3, 12));
    byte[] whole = Files.readAllBytes(commands());
    var random = new Random(3);
    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= (byte) (1 + random.nextInt(255));
      Files.write(commands(), damaged);
      var error = assertThrows(RecordingException.class, () -> Recording.open(folder()));
      assertTrue(String.valueOf(error.getMessage()).contains("is damaged after byte"));
    }
  }

  @Test
  void onAFullDiskTheRunGoesOnAndWhatFittedOpens() throws IOException {
    start(ROOMY).finish(Optional.empty());
    try (OutputStream file = Files.newOutputStream(commands())) {
      var disk =
          new OutputStream() {
            private int room = 1500;

            @Override
            public void write(int value) throws IOException {
              if (room-- <= 0) {
                throw new IOException("No space left on device");
              }
              file.write(value);
            }
          };
      var recorder = new Recorder(new Recorder.Request(folder(), ROOMY), disk, notes::add);
      List<String> happened = record(recorder, SMALL, random(4, 200));
      assertEquals(200, happened.size());
      assertFalse(recorder.finish(Optional.empty()));
      assertEquals(1, notes.size());
      assertNoted("and the host goes on: No space left on device");
      List<String> replayed = replay();
      assertEquals(happened.subList(0, 3), replayed.subList(0, 3));
      assertNoted("ends early");
    }
  }

  @Test
  void itHoldsWhatTheHostSentAndAFewBytesForEachLaunch() throws IOException {
    int size = 200_000;
    int launches = 1000;
    List<String> happened =
        record(
            start(0),
            size,
            run -> {
              var all = new Area(run.create(), Region.linear(0, size));
              var random = new Random(5);
              run.write(all, LoggedCommand.Cause.TRANSFER, random);
              for (int n = 0; n < launches; n++) {
                run.launch(all.memory(), all.memory(), 1, LoggedCommand.Side.ENGINE);
                if (n % 100 == 0) {
                  run.write(all, LoggedCommand.Cause.HOST_POINTER, random);
                }
              }
            });
    assertTrue(Files.size(commands()) < size + 50 * launches, "" + Files.size(commands()));
    assertEquals(happened, replay());
    assertEquals(List.of(), notes);
  }

  @Test
  void beyondTheBudgetTheEngineStandsInAndSaysSo() {
    List<String> happened =
        record(
            start(3 * 64),
            SMALL,
            run -> {
              LoggedMemory memory = run.create();
              for (int n = 0; n < 6; n++) {
                run.launch(memory, memory, 8, LoggedCommand.Side.DEVICE);
              }
            });
    assertNoted("from launch 4 on, the recording holds only digests");
    assertEquals(happened.subList(0, 4), replay().subList(0, 4));
    assertNoted("the results of launch 4 differ here from the recorded ones of 'Chip'");
  }

  @Test
  void aFolderWithAnythingInItIsLeftAlone() throws IOException {
    start(ROOMY).discard();
    start(ROOMY).finish(Optional.empty());
    byte[] first = Files.readAllBytes(commands());
    assertThrows(RecordingException.class, () -> start(ROOMY));
    assertEquals(first.length, Files.size(commands()));
    assertEquals(
        temporary.resolve(folder().getFileName() + "-2"),
        new Recorder.Request(folder(), 0).inFreeFolder().folder());
  }

  @Test
  void aLaterFormatIsRefusedByItsNumber() throws IOException {
    start(ROOMY).finish(Optional.empty());
    Files.writeString(folder().resolve(Recording.MANIFEST), "\uFEFF{\"version\": 3}\r\n");
    var error = assertThrows(RecordingException.class, () -> Recording.open(folder()));
    assertTrue(String.valueOf(error.getMessage()).contains("has format 3"), error::getMessage);
  }
}
