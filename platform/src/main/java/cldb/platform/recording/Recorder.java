package cldb.platform.recording;

import cldb.platform.files.FileErrors;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.RunListener;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.report.Failures;
import cldb.platform.trace.Problem;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Saves a run as it goes. It never fails the run: when it cannot go on it says so, and the
 * recording ends with the last whole command. Safe for any thread.
 */
public final class Recorder implements RunListener {
  /** How many MiB of a device's outputs a recording keeps, unless the user says otherwise. */
  public static final int DEFAULT_OUTPUT_MIB = 256;

  /**
   * What the user asked for.
   *
   * @param outputBytes how much is kept of the outputs that the engine cannot repeat exactly
   */
  public record Request(Path folder, long outputBytes) {
    /** With the budget in MiB, or null for the default. */
    public static Request of(Path folder, @Nullable Integer outputMib) {
      return new Request(
          folder, (long) Objects.requireNonNullElse(outputMib, DEFAULT_OUTPUT_MIB) << 20);
    }

    /** The same in a folder that is free: this one, or else {@code NAME-2} and so on. */
    public Request inFreeFolder() {
      Path free = folder;
      for (int n = 2; Files.exists(free.resolve(Recording.MANIFEST)); n++) {
        free = folder.resolveSibling(folder.getFileName() + "-" + n);
      }
      return new Request(free, outputBytes);
    }
  }

  private final Path folder;
  private final FrameWriter frames;
  private final RunWriter writer;
  private final HostProblems problems = new HostProblems();
  private final Consumer<String> notes;

  /** What came while a command was running. None of it moves bytes. */
  private final List<Runnable> postponed = new ArrayList<>();

  private @Nullable Entry running;
  private boolean isClosed;
  private boolean hasFailed;

  Recorder(Request request, OutputStream commands, Consumer<String> notes) {
    this.folder = request.folder();
    this.frames = new FrameWriter(commands);
    this.writer = new RunWriter(frames, request.outputBytes(), notes);
    this.notes = notes;
  }

  /**
   * Begins a recording in a folder that is new or empty, or throws {@link RecordingException}.
   *
   * @param notes hears what the recording will lack
   */
  public static Recorder start(Request request, Manifest manifest, Consumer<String> notes) {
    Path folder = request.folder();
    try {
      Files.createDirectories(folder);
      try (Stream<Path> contents = Files.list(folder)) {
        if (contents.findAny().isPresent()) {
          throw new RecordingException(
              "will not record into " + folder + ": it is not empty; remove it, or name another");
        }
      }
      Files.writeString(
          folder.resolve(Recording.MANIFEST), manifest.text(), StandardOpenOption.CREATE_NEW);
      Path commands = Files.createFile(folder.resolve(Recording.COMMANDS));
      // An interrupt would close a channel.
      return new Recorder(request, new FileOutputStream(commands.toFile()), notes);
    } catch (IOException e) {
      throw new RecordingException("cannot record into " + folder + ": " + FileErrors.reason(e));
    }
  }

  /** Where it records. */
  public Path folder() {
    return folder;
  }

  @Override
  public boolean needsOneAtATime() {
    return true;
  }

  @Override
  public synchronized void starting(Entry entry) {
    if (entry.command() instanceof LoggedCommand.Create create) {
      // Once its zeros have been seen, a device gets them too, so a replay starts from the same.
      attempt(() -> create.memory().onEngine());
    }
    if (running == null) {
      running = entry;
      attempt(() -> writer.starting(entry));
    } else {
      postponed.add(() -> writer.ended(entry, true));
    }
  }

  @Override
  public synchronized void ended(Entry entry, boolean completed) {
    if (running != null && running.index() == entry.index()) {
      running = null;
      attempt(() -> writer.ended(entry, completed));
      postponed.forEach(this::attempt);
      postponed.clear();
    }
  }

  /** The user has changed a value or the code of the running launch, so its outputs are kept. */
  public synchronized void launchWasAltered() {
    writer.alter();
  }

  @Override
  public void programBuilt(BuiltProgram program) {
    program.compilation(); // now, while its headers are those that the host built with
  }

  @Override
  public synchronized void programReleased(BuiltProgram program) {
    betweenCommands(() -> writer.released(program));
  }

  @Override
  public synchronized void problem(Problem problem) {
    betweenCommands(
        () -> {
          frames.line(problems.write(problem));
          frames.commit();
        });
  }

  private void betweenCommands(Runnable work) {
    if (running == null) {
      attempt(work);
    } else {
      postponed.add(work);
    }
  }

  /**
   * Ends the recording, and tells whether it holds the whole run. Only the first call counts.
   *
   * @param crash what ended the host, if it did not end by itself
   */
  public synchronized boolean finish(Optional<String> crash) {
    attempt(() -> writer.end(crash));
    attempt(this::close);
    return !hasFailed;
  }

  /** Takes back a recording whose run never began, so that its folder can be used again. */
  public synchronized void discard() {
    attempt(this::close);
    Recording.files(folder).forEach(file -> file.toFile().delete());
  }

  private void close() {
    isClosed = true;
    try {
      frames.close();
    } catch (IOException e) {
      fail(FileErrors.reason(e));
    }
  }

  private void attempt(Runnable work) {
    try {
      if (!isClosed) {
        work.run();
      }
    } catch (UncheckedIOException e) {
      fail(FileErrors.reason(Objects.requireNonNull(e.getCause())));
    } catch (RuntimeException | Error e) {
      fail(Failures.explain("recording a command", e));
    }
  }

  private void fail(String reason) {
    if (!hasFailed) {
      hasFailed = true;
      close();
      long launch = writer.latestLaunch();
      notes.accept(
          "the recording %s ends %s, and the host goes on: %s"
              .formatted(
                  folder, launch == 0 ? "before the first launch" : "at launch " + launch, reason));
    }
  }
}
