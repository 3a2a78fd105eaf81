package cldb.systems;

import static cldb.systems.ProcessResult.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The package for Windows, unpacked in a folder on drive C of a Windows with no OpenCL. */
final class Wine implements AutoCloseable {
  /** The two kinds of host. */
  enum Width {
    X64("x86_64-w64-mingw32"),
    X86("i686-w64-mingw32");

    final String triple;

    Width(String triple) {
      this.triple = triple;
    }
  }

  private static final Path SOURCES = Packages.ROOT.resolve("cli/src/test/resources/windows");

  final Path prefix = Packages.provided("wine-prefix");
  final Path folder = Files.createTempDirectory(prefix.resolve("drive_c"), "my work é ");
  final Path home = Packages.unpack("win32-x64.zip", folder.resolve("my tools"));

  private final Path headers = Packages.openClHeaders(folder);

  /** Wine's server and services end with the last program, and take seconds to start again. */
  private final Process keeper;

  Wine() throws IOException, InterruptedException {
    Files.write(
        home.resolve("runtime/conf/security/java.security"),
        Files.readAllBytes(Packages.ROOT.resolve("config/wine.security")),
        StandardOpenOption.APPEND);
    output("unzip", "-q", home.resolve("lib/cldb.jar"), "*.dll", "-d", folder.resolve("jar"));
    keeper = command("cmd").redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  /** The name that Windows has for a file of this machine. */
  String name(Path file) {
    Path drive = prefix.resolve("drive_c");
    return (file.startsWith(drive) ? "C:/" + drive.relativize(file) : "Z:" + file)
        .replace('/', '\\');
  }

  /** Wine would take its own opencl.dll for any file of that name, unless told to try the file. */
  ProcessBuilder command(Object... words) {
    ProcessBuilder command =
        ProcessResult.command(with(List.of("wine"), words)).directory(folder.toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "WINEPREFIX",
                prefix.toString(),
                "WINEDEBUG",
                "-all",
                "WINEDLLOVERRIDES",
                "opencl=n,b",
                "LC_ALL",
                "C.UTF-8"));
    return command;
  }

  ProcessBuilder cldb(Object... words) {
    return command(with(List.of(home.resolve("bin/cldb.exe")), words));
  }

  /** Builds one of the host cases with MinGW. */
  Path compileCases(Width width, String name) throws IOException, InterruptedException {
    return compile(
        width, width.triple + "-gcc", Packages.HOSTS.resolve(name + ".c"), name + ".exe");
  }

  /** Builds one of this module's hosts with MinGW. */
  Path compile(Width width, String name, String result, Object... flags)
      throws IOException, InterruptedException {
    return compile(width, width.triple + "-gcc", SOURCES.resolve(name + ".c"), result, flags);
  }

  /** Builds one with a PDB file, which only clang can write here. */
  Path compileWithPdb(Width width, String name) throws IOException, InterruptedException {
    Path libgcc = Path.of(output(width.triple + "-gcc", "-print-libgcc-file-name"));
    return compile(
        width,
        "clang",
        SOURCES.resolve(name + ".c"),
        name + ".exe",
        "--target=" + width.triple,
        "-g",
        "-gcodeview",
        "-fuse-ld=lld",
        "-Wl,--pdb=",
        "-L",
        libgcc.getParent());
  }

  private Path compile(Width width, String compiler, Path source, String name, Object... flags)
      throws IOException, InterruptedException {
    String kind = width == Width.X64 ? "x64" : "x86";
    Path result = Files.createDirectories(folder.resolve(kind)).resolve(name);
    Path driver = folder.resolve("jar/cldb/platform/host/" + kind + "/OpenCL.dll");
    output(
        with(
            List.of(
                compiler,
                "-I",
                headers,
                "-I",
                Packages.HOSTS,
                "-o",
                result,
                source,
                driver,
                "-Wl,--enable-stdcall-fixup",
                "-static",
                "-lpthread"),
            flags));
    return result;
  }

  /** Wine's own opencl.dll leads to this machine's devices. It stands where only cldb finds it. */
  AutoCloseable withRealDevices() throws IOException {
    List<Path> copies =
        List.of(home.resolve("bin/opencl.dll"), home.resolve("runtime/bin/opencl.dll"));
    for (Path copy : copies) {
      Files.copy(prefix.resolve("opencl.dll"), copy);
    }
    return () -> output(with(List.of("rm"), copies.toArray()));
  }

  /** The processes that run a program of this folder. */
  List<ProcessHandle> running(String program) {
    return ProcessHandle.allProcesses().filter(process -> runs(process, program)).toList();
  }

  private boolean runs(ProcessHandle process, String program) {
    String first = commandLine(process).split("\0", -1)[0];
    return first.contains(folder.getFileName().toString()) && first.contains(program);
  }

  /** Wine puts a program's own there, where Java does not look for it. */
  private static String commandLine(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"));
    } catch (IOException _) {
      return "";
    }
  }

  boolean isMakingCache() {
    return ProcessHandle.allProcesses()
        .anyMatch(process -> commandLine(process).contains("--make-aot-cache"));
  }

  private Path caches() {
    return prefix.resolve(
        "drive_c/users/" + System.getProperty("user.name") + "/AppData/Local/cldb-aot");
  }

  private static Object[] with(List<Object> first, Object[] more) {
    var all = new ArrayList<>(first);
    all.addAll(Stream.of(more).toList());
    return all.toArray();
  }

  @Override
  public void close() throws IOException, InterruptedException {
    running(".exe").forEach(ProcessHandle::destroyForcibly);
    keeper.getOutputStream().close();
    keeper.destroy();
    output("rm", "-rf", folder, caches());
  }
}
