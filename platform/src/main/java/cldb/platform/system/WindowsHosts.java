package cldb.platform.system;

import static cldb.platform.system.Win32.KERNEL;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * On Windows the driver is an {@code OpenCL.dll}, in both widths, and there are three ways to it.
 * Its folder is searched before the system's. It is on the PATH, for a child that has lost that
 * setting on a machine with no OpenCL. And a host that brings its own loader has the driver loaded
 * by that, as a platform and as a layer that hides the others. Windows and the loaders pass over a
 * library of the wrong width.
 */
final class WindowsHosts implements HostSupport {
  private static final String WIDE = "x64";
  private static final String NARROW = "x86";
  private static final int PROGRAM_OF_32_BITS = 0;
  private static final Map<Integer, String> FATAL_STATUSES =
      Map.ofEntries(
          Map.entry(0x8000_0003, "a breakpoint instruction"),
          Map.entry(0xC000_0005, "an access violation"),
          Map.entry(0xC000_001D, "an illegal instruction"),
          Map.entry(0xC000_007B, "a DLL of the wrong width"),
          Map.entry(0xC000_0094, "a division by zero"),
          Map.entry(0xC000_00FD, "a stack overflow"),
          Map.entry(0xC000_0135, "a missing DLL"),
          Map.entry(0xC000_0139, "a function that is missing from a DLL"),
          Map.entry(0xC000_013A, "Ctrl-C"),
          Map.entry(0xC000_0142, "a DLL that could not start"),
          Map.entry(0xC000_0374, "a corrupted heap"),
          Map.entry(0xC000_0409, "an abort or an overrun on its stack"),
          Map.entry(0xE06D_7363, "a C++ exception that nobody caught"));

  @Override
  public List<String> driverFiles() {
    return List.of(WIDE + "/OpenCL.dll", NARROW + "/OpenCL.dll");
  }

  /** They lie in the session's folder, where the environment names them. */
  @Override
  public void register(Path session, List<Path> drivers) {}

  @Override
  public void announce(Path session, Map<String, String> environment) {
    String drivers = list(driverFiles().stream().map(session::resolve));
    environment.put("OCL_ICD_FILENAMES", drivers);
    // The last layer is called first, so the user's own still see each call.
    environment.merge("OPENCL_LAYERS", drivers, (theirs, ours) -> ours + ";" + theirs);
    // Setting a folder for libraries takes the working directory out of the search; "." restores
    // it.
    String folders = list(Stream.of(WIDE, NARROW).map(session::resolve));
    environment.merge("PATH", folders + ";.", (theirs, ours) -> ours + ";" + theirs);
  }

  private static String list(Stream<?> paths) {
    return paths.map(Object::toString).collect(Collectors.joining(";"));
  }

  @Override
  public Optional<String> pythonFor(Path script) {
    return Optional.of("python");
  }

  @Override
  public Comparator<String> variableNames() {
    return String.CASE_INSENSITIVE_ORDER;
  }

  /** A child inherits the folder for libraries that its parent has at that moment. */
  @Override
  public synchronized Process start(Path session, ProcessBuilder host) throws IOException {
    String searchPath =
        list(
            host.environment().entrySet().stream()
                .filter(variable -> variable.getKey().equalsIgnoreCase("PATH"))
                .map(Map.Entry::getValue));
    Path program =
        WindowsCommand.find(host.command().getFirst(), host.directory().toPath(), searchPath);
    MemorySegment type = Win32.words(1);
    boolean isNarrow =
        KERNEL.call("GetBinaryTypeW", program, type) != 0
            && type.get(JAVA_INT, 0) == PROGRAM_OF_32_BITS;
    KERNEL.require("SetDllDirectoryW", session.resolve(isNarrow ? NARROW : WIDE));
    try {
      return JobProcess.start(host, program);
    } finally {
      KERNEL.call("SetDllDirectoryW", 0);
    }
  }

  @Override
  public void kill(Process host) {
    host.destroy();
  }

  @Override
  public List<String> signals() {
    return List.of("INT", "TERM");
  }

  /** Ctrl-C and the closing of the window reach every process of a console. */
  @Override
  public void passOn(String signal, long pid) {}

  @Override
  public Optional<String> crash(int exitCode) {
    return Optional.ofNullable(FATAL_STATUSES.get(exitCode))
        .map(cause -> "%s (0x%08X)".formatted(cause, exitCode));
  }

  @Override
  public boolean needsLoader() {
    return false;
  }

  @Override
  public String whyDriverIsMissed() {
    return "loads an OpenCL.dll from its own folder or by a full path, and that one "
        + (WindowsUser.isElevated()
            ? "ignores cldb in a process that runs as administrator. Run cldb as a plain user"
            : "is older than 2020. Update it")
        + ", or move it out of the program's folder";
  }
}
