package cldb.platform.device;

import cldb.platform.files.FileErrors;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Objects;
import org.jocl.CL;

/**
 * Loads JOCL's native part. By itself JOCL leaves that under a fixed name in the folder for
 * temporary files, and loads whatever it finds there, half written or another user's.
 */
final class JoclLibrary {
  private static final String TEMPORARY_FOLDER = "java.io.tmpdir";

  private static boolean loaded;

  private JoclLibrary() {}

  /** Throws a {@link LinkageError} if there is no ICD loader. */
  static synchronized void load() {
    if (loaded) {
      return;
    }
    String shared = System.getProperty(TEMPORARY_FOLDER);
    File own;
    try {
      own = Files.createTempDirectory("cldb-").toFile();
    } catch (IOException e) {
      throw Devices.unavailable("cannot write to " + shared + ": " + FileErrors.reason(e));
    }
    try {
      System.setProperty(TEMPORARY_FOLDER, own.getAbsolutePath());
      CL.setExceptionsEnabled(false);
      loaded = true;
    } finally {
      System.setProperty(TEMPORARY_FOLDER, shared);
      for (File file : Objects.requireNonNullElse(own.listFiles(), new File[0])) {
        file.delete();
      }
      own.delete();
    }
  }
}
