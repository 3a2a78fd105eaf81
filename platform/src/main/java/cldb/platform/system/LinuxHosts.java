package cldb.platform.system;

import cldb.platform.system.HostSupport.OutputTerminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A host on Linux finds the driver through its ICD loader, which is told where to look. */
final class LinuxHosts implements HostSupport {
  private static final int SIGNALLED = 128;
  private static final Map<Integer, String> FATAL_SIGNALS =
      Map.of(
          4, "an illegal instruction (SIGILL)",
          6, "an abort (SIGABRT)",
          7, "a bus error (SIGBUS)",
          8, "an arithmetic fault (SIGFPE)",
          9, "a kill (SIGKILL)",
          11, "a segmentation fault (SIGSEGV)");

  /** Not USR2 or QUIT, which the JVM keeps for itself. */
  private static final Map<String, Integer> PASSED_ON =
      Map.of("HUP", 1, "INT", 2, "USR1", 10, "ALRM", 14, "TERM", 15);

  /** A loader passes over the one that is for another processor. */
  @Override
  public List<String> driverFiles() {
    return System.getProperty("os.name").equals("Linux")
        ? List.of("libcldb-icd.so", "libcldb-icd-arm64.so")
        : List.of();
  }

  @Override
  public void register(Path session, List<Path> drivers) throws IOException {
    for (Path driver : drivers) {
      Files.writeString(session.resolve(driver.getFileName() + ".icd"), driver + "\n");
    }
  }

  @Override
  public void announce(Path session, Map<String, String> environment) {
    environment.put("OCL_ICD_VENDORS", session + "/");
    environment.remove("OCL_ICD_FILENAMES");
    // The loader in PyOpenCL's wheel adds drivers of its own, which sorting could put first.
    environment.put("OCL_ICD_PLATFORM_SORT", "none");
  }

  @Override
  public Comparator<String> variableNames() {
    return Comparator.naturalOrder();
  }

  @Override
  public Process start(Path session, ProcessBuilder host) throws IOException {
    try {
      return host.start();
    } catch (IOException e) {
      String cause = String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage());
      throw new IOException(cause.replaceFirst("^.*error[=:] ?\\d+,? \\(?([^()]*).*$", "$1"), e);
    }
  }

  @Override
  public Optional<OutputTerminal> openOutputTerminal() {
    return PseudoTerminal.open();
  }

  @Override
  public Optional<String> pythonFor(Path script) {
    try (InputStream text = Files.newInputStream(script)) {
      boolean namesItsOwn = Arrays.equals(text.readNBytes(2), new byte[] {'#', '!'});
      return namesItsOwn && Files.isExecutable(script) ? Optional.empty() : Optional.of("python3");
    } catch (IOException _) {
      return Optional.empty(); // It may be on the PATH, and if it is not, starting it says so.
    }
  }

  @Override
  public void kill(Process host) {
    if (host.isAlive()) {
      List<ProcessHandle> descendants = host.descendants().toList();
      host.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  @Override
  public List<String> signals() {
    return List.copyOf(PASSED_ON.keySet());
  }

  @Override
  public void passOn(String signal, long pid) throws IOException {
    if (!signal.equals("INT") || !isInForeground()) {
      // Not through a child, which a signal to the whole group would end too.
      Libc.sendSignal(Objects.requireNonNull(PASSED_ON.get(signal)), pid);
    }
  }

  /** A terminal sends Ctrl-C to its whole foreground group, so the host has had it already. */
  private static boolean isInForeground() throws IOException {
    String status = Files.readString(Path.of("/proc/self/stat"));
    String[] fields = status.substring(status.lastIndexOf(')') + 2).split(" ", -1);
    String group = fields[2];
    String terminalsGroup = fields[5];
    return group.equals(terminalsGroup);
  }

  @Override
  public Optional<String> crash(int exitCode) {
    return Optional.ofNullable(FATAL_SIGNALS.get(exitCode - SIGNALLED));
  }

  @Override
  public boolean needsLoader() {
    return true;
  }

  @Override
  public String whyDriverIsMissed() {
    return "is not linked to the ICD loader (libOpenCL.so.1)";
  }
}
