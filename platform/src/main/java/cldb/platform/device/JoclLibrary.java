package cldb.platform.device;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import cldb.platform.executor.DeviceException;
import cldb.platform.system.DeviceSupport;
import cldb.platform.system.OperatingSystem;
import cldb.platform.system.PrivateFolder;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.NoSuchElementException;
import org.jocl.CL;

/**
 * Loads JOCL's native part. By itself JOCL leaves that under a fixed name in the folder for
 * temporary files, and loads whatever it finds there, half written or another user's.
 */
final class JoclLibrary {
  private static final String TEMPORARY_FOLDER = "java.io.tmpdir";

  private static final DeviceSupport SYSTEM = OperatingSystem.CURRENT.devices();

  private static boolean loaded;

  private JoclLibrary() {}

  /** Throws a {@link DeviceException} that says what is missing. */
  static synchronized void load() {
    if (loaded) {
      return;
    }
    loadDrivers();
    PrivateFolder.removeOrphans();
    String shared = System.getProperty(TEMPORARY_FOLDER);
    try (PrivateFolder own = PrivateFolder.createForLibraries()) {
      System.setProperty(TEMPORARY_FOLDER, own.path().toString());
      CL.setExceptionsEnabled(false);
      loaded = true;
    } catch (IOException | LinkageError e) {
      throw Devices.unavailable(
          "cannot load JOCL, through which cldb reaches real devices: " + e.getMessage());
    } finally {
      System.setProperty(TEMPORARY_FOLDER, shared);
    }
  }

  /**
   * JOCL brings in the system's C++ library, after which a driver that has a newer one of its own,
   * as Intel's does, fails to load. So the loader is asked for its platforms first.
   */
  @SuppressWarnings("restricted")
  private static void loadDrivers() {
    MemorySegment getPlatforms;
    try {
      getPlatforms =
          SymbolLookup.libraryLookup(SYSTEM.loader(), Arena.global())
              .findOrThrow("clGetPlatformIDs");
    } catch (IllegalArgumentException | NoSuchElementException _) {
      throw Devices.unavailable(
          "cannot load the system's OpenCL library (the ICD loader); "
              + SYSTEM.howToInstallLoader());
    }
    try (Arena arena = Arena.ofConfined()) {
      int _ =
          (int)
              Linker.nativeLinker()
                  .downcallHandle(
                      getPlatforms, FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, ADDRESS))
                  .invokeExact(0, MemorySegment.NULL, arena.allocate(JAVA_INT));
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call clGetPlatformIDs", e);
    }
  }
}
