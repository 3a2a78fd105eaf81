package cldb.platform.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** A folder that holds a run, whose checksums have been found right. */
public final class Recording {
  static final String MANIFEST = "recording.json";
  static final String COMMANDS = "commands.bin";

  private static final int MAX_MANIFEST_BYTES = 1 << 20;

  private final Path folder;
  private final Manifest manifest;
  private final long wholeBytes;

  private Recording(Path folder) {
    this.folder = folder;
    this.manifest = readManifest();
    this.wholeBytes = verify();
  }

  /** Opens it as far as its last whole command, or throws {@link RecordingException}. */
  public static Recording open(Path folder) {
    if (!Files.exists(folder)) {
      throw new RecordingException("there is no recording at " + folder);
    }
    for (Path file : files(folder)) {
      if (!Files.isRegularFile(file)) {
        throw new RecordingException(
            folder + " is not a recording: it holds no file " + file.getFileName());
      }
    }
    return new Recording(folder);
  }

  /** The files that make up the recording in a folder. */
  public static List<Path> files(Path folder) {
    return List.of(folder.resolve(MANIFEST), folder.resolve(COMMANDS));
  }

  /** Its folder, as the user named it. */
  public Path folder() {
    return folder;
  }

  /** What holds for all of it. */
  Manifest manifest() {
    return manifest;
  }

  FrameReader read() {
    return read(wholeBytes);
  }

  private FrameReader read(long end) {
    try {
      return new FrameReader(folder.resolve(COMMANDS), end);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private Manifest readManifest() {
    try (InputStream in = Files.newInputStream(folder.resolve(MANIFEST))) {
      Fields fields = Fields.parse(new String(in.readNBytes(MAX_MANIFEST_BYTES), UTF_8));
      int version = fields.integer("version", 1);
      if (version > Manifest.VERSION) {
        throw new RecordingException(
            "the recording %s has format %d, and this cldb reads up to %d; use a later cldb"
                .formatted(folder, version, Manifest.VERSION));
      }
      return Manifest.of(fields);
    } catch (Damage e) {
      throw damaged("in " + MANIFEST, e);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private long verify() {
    try (FrameReader frames = read(Long.MAX_VALUE)) {
      try {
        return frames.verify();
      } catch (Damage e) {
        throw damaged("after byte " + frames.position() + " of " + COMMANDS, e);
      }
    } catch (UncheckedIOException e) {
      throw unreadable(Objects.requireNonNull(e.getCause()));
    }
  }

  RecordingException damaged(String place, Damage damage) {
    return new RecordingException(
        "the recording " + folder + " is damaged " + place + ": " + damage.getMessage());
  }

  RecordingException unreadable(IOException cause) {
    return new RecordingException(
        "cannot read the recording " + folder + ": " + FileErrors.reason(cause));
  }
}
