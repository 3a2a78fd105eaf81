package cldb.platform.system;

import static cldb.platform.system.Win32.KERNEL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;

/**
 * A process in a job object, which Windows ends with all that it has started when cldb ends in any
 * way. Java's own processes cannot be put into a job before they run, nor be given exact arguments.
 */
final class JobProcess extends Process {
  /** What a shell on Unix gives for a killed process, and so what the editor expects. */
  private static final int KILLED = 137;

  private static final int SUSPENDED = 4;
  private static final int UNICODE_ENVIRONMENT = 0x400;
  private static final int EXTENDED_STARTUP_INFO = 0x8_0000;
  private static final int OWN_HIDDEN_CONSOLE = 0x800_0000;
  private static final int USE_STANDARD_HANDLES = 0x100;
  private static final int HANDLE_LIST = 0x2_0002;
  private static final int EXTENDED_LIMITS = 9;
  private static final int KILL_ON_CLOSE_BUT_ALLOW_BREAKAWAY = 0x2800;

  // Sizes in words and offsets in bytes, of STARTUPINFOEXW and
  // JOBOBJECT_EXTENDED_LIMIT_INFORMATION.
  private static final int STARTUP_WORDS = 14;
  private static final int STARTUP_FLAGS = 60;
  private static final int STARTUP_HANDLES = 80;
  private static final int STARTUP_ATTRIBUTES = 104;
  private static final int ATTRIBUTES_WORDS = 32;
  private static final int LIMITS_WORDS = 18;
  private static final int LIMITS_FLAGS = 16;

  private final long pid;
  private final InputStream[] pipes;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile int exitCode;
  private long job;

  private JobProcess(long job, long pid, InputStream[] pipes) {
    this.job = job;
    this.pid = pid;
    this.pipes = pipes;
  }

  /** Starts the builder's command, whose first word has been found to be {@code program}. */
  static JobProcess start(ProcessBuilder host, Path program) throws IOException {
    long job = KERNEL.open("CreateJobObjectW", 0, 0);
    try (var streams = new WindowsStreams()) {
      MemorySegment limits = Win32.words(LIMITS_WORDS);
      limits.set(JAVA_INT, LIMITS_FLAGS, KILL_ON_CLOSE_BUT_ALLOW_BREAKAWAY);
      KERNEL.require("SetInformationJobObject", job, EXTENDED_LIMITS, limits, limits.byteSize());
      streams.open(0, host.redirectInput());
      streams.open(1, host.redirectOutput());
      streams.open(2, host.redirectError());
      MemorySegment created = createSuspended(host, program, streams.handles);
      long process = created.getAtIndex(JAVA_LONG, 0);
      long thread = created.getAtIndex(JAVA_LONG, 1);
      try {
        KERNEL.require("AssignProcessToJobObject", job, process);
        KERNEL.call("ResumeThread", thread);
      } catch (IOException e) {
        KERNEL.call("TerminateProcess", process, KILLED);
        Win32.close(process);
        throw e;
      } finally {
        Win32.close(thread);
      }
      var started = new JobProcess(job, created.get(JAVA_INT, 2 * Long.BYTES), streams.pipes);
      Thread.ofPlatform().name("cldb-host-reaper").daemon().start(() -> started.reap(process));
      return started;
    } catch (IOException e) {
      Win32.close(job);
      throw e;
    }
  }

  /** Returns its {@code PROCESS_INFORMATION}. It inherits the three handles and no others. */
  private static MemorySegment createSuspended(ProcessBuilder host, Path program, long[] handles)
      throws IOException {
    var words = new ArrayList<>(host.command());
    words.set(0, program.toString());
    if (words.stream().anyMatch(word -> word.contains("\0"))) {
      throw new IOException("an argument holds a NUL");
    }
    boolean isBatch = WindowsCommand.isBatch(program);
    String line = isBatch ? WindowsCommand.batchLine(words) : WindowsCommand.line(words);
    MemorySegment inherited =
        Arena.ofAuto()
            .allocateFrom(JAVA_LONG, Arrays.stream(handles).filter(open -> open != 0).toArray());
    MemorySegment attributes = Win32.words(ATTRIBUTES_WORDS);
    MemorySegment size = Arena.ofAuto().allocateFrom(JAVA_LONG, attributes.byteSize());
    KERNEL.require("InitializeProcThreadAttributeList", attributes, 1, 0, size);
    try {
      long listed = inherited.byteSize();
      if (listed > 0) {
        KERNEL.require(
            "UpdateProcThreadAttribute", attributes, 0, HANDLE_LIST, inherited, listed, 0, 0);
      }
      MemorySegment startup = Win32.words(STARTUP_WORDS);
      startup.set(JAVA_INT, 0, (int) startup.byteSize());
      startup.set(JAVA_INT, STARTUP_FLAGS, USE_STANDARD_HANDLES);
      MemorySegment.copy(handles, 0, startup, JAVA_LONG, STARTUP_HANDLES, handles.length);
      startup.set(JAVA_LONG, STARTUP_ATTRIBUTES, attributes.address());
      // Ctrl-C goes to every process of a console, and under a debugger it is not the host's.
      int console = host.redirectOutput().equals(Redirect.INHERIT) ? 0 : OWN_HIDDEN_CONSOLE;
      MemorySegment created = Win32.words(3);
      KERNEL.require(
          "CreateProcessW",
          isBatch ? Win32.systemFile("cmd.exe") : program,
          line,
          0,
          0,
          listed > 0 ? 1 : 0,
          SUSPENDED | UNICODE_ENVIRONMENT | EXTENDED_STARTUP_INFO | console,
          environmentBlock(host.environment()),
          host.directory().getAbsolutePath(),
          startup,
          created);
      return created;
    } finally {
      KERNEL.call("DeleteProcThreadAttributeList", attributes);
      Reference.reachabilityFence(inherited);
    }
  }

  private static String environmentBlock(Map<String, String> environment) {
    var sorted = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
    sorted.putAll(environment);
    var block = new StringBuilder();
    sorted.forEach((name, value) -> block.append(name).append('=').append(value).append('\0'));
    return block.toString();
  }

  private void reap(long process) {
    KERNEL.call("WaitForSingleObject", process, Win32.INFINITE);
    MemorySegment code = Win32.words(1);
    KERNEL.call("GetExitCodeProcess", process, code);
    Win32.close(process);
    exitCode = code.get(JAVA_INT, 0);
    ended.countDown();
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public OutputStream getOutputStream() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public InputStream getInputStream() {
    return pipes[1];
  }

  @Override
  public InputStream getErrorStream() {
    return pipes[2];
  }

  @Override
  public int waitFor() throws InterruptedException {
    ended.await();
    return exitCode;
  }

  @Override
  public int exitValue() {
    if (ended.getCount() > 0) {
      throw new IllegalThreadStateException("the process has not ended");
    }
    return exitCode;
  }

  /** Ends the whole job. */
  @Override
  public synchronized void destroy() {
    if (job != 0) {
      KERNEL.call("TerminateJobObject", job, KILLED);
      Win32.close(job);
      job = 0;
    }
  }
}
