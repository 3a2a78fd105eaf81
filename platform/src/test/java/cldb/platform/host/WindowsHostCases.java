package cldb.platform.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the cases of the C hosts in a Java for Windows, and prints a verdict on each. */
public final class WindowsHostCases {
  private WindowsHostCases() {}

  /** Takes the folder of the sources, and the programs that were built from them. */
  public static void main(String[] args) throws Exception {
    for (String name : List.of(args).subList(1, args.length)) {
      Path program = Path.of(name).toAbsolutePath();
      var listing = new HostObserver();
      run(listing, program, program.getParent(), List.of());
      List<String> present = listing.output.toString().lines().toList();
      Path source = Path.of(args[0], program.getFileName().toString().replace(".exe", ".c"));
      for (HostCase one : HostCase.in(source)) {
        if (present.contains(one.name())) {
          System.out.println(verdict(program, one));
        }
      }
    }
    System.exit(0);
  }

  private static String verdict(Path program, HostCase one) throws Exception {
    var recorder = new HostObserver();
    Path folder = Files.createDirectory(Path.of(program + "." + one.name()));
    try {
      one.verify(run(recorder, program, folder, List.of(one.name())), recorder);
      return "passed " + one.name();
    } catch (AssertionError e) {
      return "FAILED " + one.name() + " of " + program + ": " + e.getMessage();
    }
  }

  private static HostExit run(HostObserver recorder, Path program, Path folder, List<String> words)
      throws Exception {
    var command = new ArrayList<>(words);
    command.addFirst(program.toString());
    var host = new HostCommand(command, folder, Map.of(), HostCommand.Streams.PIPED);
    try (HostSession session = HostSession.start(host, HostObserver.PLAIN, recorder)) {
      return session.waitFor();
    }
  }
}
