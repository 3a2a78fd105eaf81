package cldb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** NumPy's array files. */
final class NpyTarget extends DataFileTarget {
  /** Where the header's length stands, and its text begins, in version 1 of the format. */
  private static final int LENGTH = 8;

  private static final int TEXT = 10;

  NpyTarget(Path scratch) throws IOException {
    super(scratch, "a.npy");
  }

  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (String kernel : List.of("bytes", "longs", "halves", "vectors", "pixels", "items")) {
      String file = new String(saved(kernel, "\"count\":6,\"shape\":[2,3]"), ISO_8859_1);
      String unpadded = file.replaceFirst(" +\n", "\n").replaceFirst("(?s)(.{8})..", "$1\0\0");
      seeds.add(file.getBytes(ISO_8859_1));
      seeds.add(unpadded.getBytes(ISO_8859_1));
      seeds.add(unpadded.replace("False", "True").replace("'<", "'>").getBytes(ISO_8859_1));
    }
    return seeds;
  }

  @Override
  public List<String> words() throws IOException {
    List<String> words = new ArrayList<>(Examples.lines("numbers.txt"));
    words.addAll(Examples.literals("platform/src/main", "Npy*.java"));
    words.addAll(List.of("True", "1, ", "4, ", "()", "|V24"));
    return words;
  }

  /** A length of 0 stands for the right one, so that a mutation may lengthen the header. */
  @Override
  byte[] fileOf(byte[] input) {
    int length = new String(input, ISO_8859_1).indexOf('\n', TEXT) + 1 - TEXT;
    byte[] file = input.clone();
    if (length > 0 && file[LENGTH] == 0 && file[LENGTH + 1] == 0) {
      file[LENGTH] = (byte) length;
      file[LENGTH + 1] = (byte) (length >> Byte.SIZE);
    }
    return file;
  }
}
