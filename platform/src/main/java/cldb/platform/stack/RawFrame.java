package cldb.platform.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.platform.stack.HostFrame.Owner;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A frame as the driver describes it. */
sealed interface RawFrame {
  /** The calls that it stands for, innermost first. */
  List<HostFrame> resolve();

  /** False if it is someone else's code, as far as that shows without debug info. */
  default boolean mayBeOfProgram() {
    return true;
  }

  /** Reads the text that wire.h lays down, and leaves out whatever is no frame. */
  static List<RawFrame> parse(byte[] description) {
    String[] fields = new String(description, UTF_8).split("\0", -1);
    List<RawFrame> frames = new ArrayList<>();
    for (int i = 1; i + 3 < fields.length; i += 3) {
      if (!fields[i].matches("[NPJ][0-9]{1,18}")) {
        continue;
      }
      long number = Long.parseLong(fields[i].substring(1));
      String file = fields[i + 1];
      String name = fields[i + 2];
      frames.add(
          switch (fields[i].charAt(0)) {
            case 'N' -> new Native(new Binary(file, name), number);
            case 'P' -> new Python(fields[0], file, (int) number, name);
            default -> new Java(fields[0], file, (int) number, name);
          });
    }
    return frames;
  }

  /** An address in an executable or a library. */
  record Native(Binary binary, long address) implements RawFrame {
    @Override
    public boolean mayBeOfProgram() {
      return Owners.ofPath(binary.path()) == Owner.PROGRAM;
    }

    /** The ICD loader and the native half of a binding only repeat the call's name. */
    @Override
    public List<HostFrame> resolve() {
      if (Owners.ofPath(binary.path()) == Owner.BINDING) {
        return List.of();
      }
      List<Symbolizer.Symbol> symbols = Symbolizers.at(binary, address);
      if (symbols.isEmpty()) {
        symbols = List.of(new Symbolizer.Symbol("0x" + Long.toHexString(address), "", 0));
      }
      String library = HostFrame.lastName(binary.path());
      return symbols.stream()
          .map(
              symbol ->
                  new HostFrame(
                      symbol.function(),
                      library,
                      symbol.file(),
                      symbol.line(),
                      Owners.ofNative(binary, symbol)))
          .toList();
    }
  }

  /** A line of Python, whose file may be relative to the host's directory. */
  record Python(String directory, String file, int line, String function) implements RawFrame {
    @Override
    public List<HostFrame> resolve() {
      String path = find(directory, List.of(""), file);
      return List.of(new HostFrame(function, "", path, line, Owners.ofPath(path)));
    }
  }

  /**
   * A line of a JVM's language. A class knows its file's name, but not its folder.
   *
   * @param method such as {@code Lorg/example/Blur;run}
   */
  record Java(String directory, String file, int line, String method) implements RawFrame {
    private static final List<String> SOURCE_ROOTS =
        List.of("src/main/java", "src/test/java", "src/main/kotlin", "src/main/scala", "src", "");

    @Override
    public List<HostFrame> resolve() {
      String name = method.replaceFirst("^L", "").replace(';', '.');
      int packageEnd = name.lastIndexOf('/') + 1;
      String path =
          file.isEmpty() ? "" : find(directory, SOURCE_ROOTS, name.substring(0, packageEnd) + file);
      return List.of(
          new HostFrame(name.substring(packageEnd), "", path, line, Owners.ofJavaClass(name)));
    }
  }

  private static String find(String directory, List<String> roots, String file) {
    try {
      Stream<Path> places = roots.stream().map(root -> Path.of(directory, root).resolve(file));
      return places
          .filter(Files::isRegularFile)
          .findFirst()
          .map(path -> path.normalize().toString())
          .orElse(file);
    } catch (InvalidPathException _) {
      return file;
    }
  }
}
