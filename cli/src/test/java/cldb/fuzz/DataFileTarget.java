package cldb.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Any data file fills each kind of buffer and image, or gives a launch file's ordinary error. */
abstract class DataFileTarget implements FuzzTarget {
  private static final List<String> KERNELS =
      List.of("bytes", "longs", "halves", "vectors", "items", "image", "volume");

  private final LaunchFolder folder;
  private final String name;
  private final List<Path> launches = new ArrayList<>();

  DataFileTarget(Path scratch, String name) throws IOException {
    this.folder = new LaunchFolder(scratch);
    this.name = name;
    for (String kernel : KERNELS) {
      String argument = "{\"file\":\"" + name + "\"}";
      launches.add(folder.write(kernel + ".json", LaunchFolder.launch(kernel, argument)));
    }
  }

  /** Files as cldb saves them. */
  byte[] saved(String kernel, String attributes) throws IOException {
    return folder.saved(name, kernel, attributes);
  }

  /** The file that an input stands for. */
  abstract byte[] fileOf(byte[] input) throws IOException;

  @Override
  public boolean accepts(byte[] input) throws IOException {
    folder.write(name, fileOf(input));
    return launches.stream().filter(folder::accepts).count() > 0;
  }
}
