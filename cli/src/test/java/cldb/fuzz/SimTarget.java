package cldb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Any {@code .sim} file gives a launch that can be dumped, or its ordinary error. */
record SimTarget(LaunchFolder folder) implements FuzzTarget {
  private static final Pattern LEAVES_FOLDER = Pattern.compile("[/\\\\]");

  @Override
  public List<byte[]> seeds() throws IOException {
    return Examples.bytes(Examples.lines("sim.txt"));
  }

  @Override
  public List<String> words() throws IOException {
    List<String> words = new ArrayList<>(Examples.lines("numbers.txt"));
    words.addAll(Examples.literals("platform/src/main", "Sim*.java"));
    words.addAll(List.of(" char ", " ulong ", " half ", " double ", "nan", "inf"));
    return words;
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    return !LEAVES_FOLDER.matcher(new String(input, ISO_8859_1)).find()
        && folder.accepts(folder.write("k.sim", input));
  }
}
