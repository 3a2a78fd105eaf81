package cldb.platform.files;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @TempDir Path folder;

  @Test
  void failedWriteLeavesTheOlderFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("result"), "older");
    FileContent cutShort =
        out -> {
          out.write(new byte[100_000]);
          throw new IOException("No space left on device");
        };
    assertThrows(IOException.class, () -> AtomicFile.write(file, cutShort));
    assertEquals("older", Files.readString(file));
    assertArrayEquals(new String[] {"result"}, folder.toFile().list());
  }

  @Test
  void writesThroughSymbolicLink() throws IOException {
    Path real = Files.writeString(folder.resolve("real"), "older");
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);
    AtomicFile.write(link, FileContent.of("newer"));
    assertTrue(Files.isSymbolicLink(link));
    assertEquals("newer", Files.readString(real));
  }

  @Test
  void makesTheFileThatLinkLeadsTo() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("latest"), Path.of("runs/5"));
    AtomicFile.write(link, FileContent.of("newer"));
    assertEquals("newer", Files.readString(folder.resolve("runs/5")));
  }

  @Test
  void privateFileStaysPrivate() throws IOException {
    Path file = Files.writeString(folder.resolve("result"), "older");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    AtomicFile.write(file, FileContent.of("newer"));
    assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
  }

  @Test
  void signalLeavesTheOlderFileAndNothingElse() throws Exception {
    Path file = Files.writeString(folder.resolve("result"), "older");
    Process writer = startStalledWriter(file);
    writer.toHandle().destroy();
    writer.waitFor();
    assertEquals("older", Files.readString(file));
    assertArrayEquals(new String[] {"result"}, folder.toFile().list());
  }

  @Test
  void nextWriterRemovesWhatKillLeftAndSparesLiveDrafts() throws Exception {
    Process killed = startStalledWriter(folder.resolve("killed"));
    Process live = startStalledWriter(folder.resolve("live"));
    try {
      killed.destroyForcibly().waitFor();
      assertEquals(2, folder.toFile().list().length);
      AtomicFile.write(folder.resolve("next"), FileContent.of("next"));
    } finally {
      live.getOutputStream().close();
    }
    assertEquals(0, live.waitFor());
    assertEquals(Set.of("live", "next"), Set.of(folder.toFile().list()));
  }

  private static Process startStalledWriter(Path file) throws IOException {
    Process writer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                StalledWriter.class.getName(),
                file.toString())
            .start();
    assertEquals("writing", writer.inputReader().readLine());
    return writer;
  }

  /** Stays in the middle of a file until its input ends. */
  static final class StalledWriter {
    private StalledWriter() {}

    static void main(String[] args) throws IOException {
      AtomicFile.write(
          Path.of(args[0]),
          out -> {
            System.out.println("writing");
            System.in.transferTo(out);
          });
    }
  }
}
