package cldb.fuzz;

import static cldb.fuzz.LaunchFolder.launch;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Any launch file gives a launch that can be printed and saved, or its ordinary error. */
final class LaunchTarget implements FuzzTarget {
  /** A string that starts at the root or at home, a step up, or an escape that may hide one. */
  private static final Pattern LEAVES_FOLDER = Pattern.compile("[\"'][/\\\\~]|\\.\\.|\\\\u");

  private static final List<String> BUFFERS =
      List.of("bytes", "longs", "floats", "halves", "vectors", "items", "image");

  private final LaunchFolder folder;

  LaunchTarget(Path scratch) throws IOException {
    folder = new LaunchFolder(scratch);
    folder.saved("a.npy", "vectors", "\"count\":4,\"shape\":[2,2]");
    folder.saved("a.png", "pixels", "\"count\":4");
    folder.saved("a.raw", "pixels", "\"count\":16");
  }

  @Override
  public List<byte[]> seeds() throws IOException {
    List<String> seeds = new ArrayList<>(Examples.files("test-kernels", "*.cldb.json"));
    seeds.addAll(Examples.files(Examples.SEEDS, "*.jsonc"));
    seeds.replaceAll(text -> text.replaceAll("\\w+\\.cl\"", "k.cl\""));
    for (String line : Examples.lines("arguments.txt")) {
      String[] parts = line.split(" ", 2);
      for (String kernel : parts[0].equals("*") ? BUFFERS : List.of(parts[0])) {
        seeds.add(launch(kernel, parts[1]));
      }
    }
    return Examples.bytes(seeds);
  }

  @Override
  public List<String> words() throws IOException {
    List<String> words = new ArrayList<>(Examples.lines("numbers.txt"));
    for (String name : Examples.matches("vscode-extension/schemas", "launch-*", "(\"\\w+\")")) {
      words.addAll(List.of(name, name + ":1,"));
    }
    words.addAll(List.of("null", "true", "[]", "{}", "/*", "*/", "//", "\"nan\"", "\"bytes:00\""));
    return words;
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    return !LEAVES_FOLDER.matcher(new String(input, ISO_8859_1)).find()
        && folder.accepts(folder.write("k.json", input));
  }
}
