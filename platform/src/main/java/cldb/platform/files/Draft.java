package cldb.platform.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A file or folder in the making, which replaces its target whole or not at all.
 *
 * <p>It grows in a hidden folder beside the target. That folder goes when the draft is closed, or
 * when a signal ends the JVM. A killed process can remove nothing, so each draft holds a lock,
 * which the system lets go, and the next process that writes there removes the unlocked ones.
 */
public final class Draft implements AutoCloseable {
  private static final String PREFIX = ".cldb-draft-";
  private static final String LOCK = "lock";
  private static final String NEWER = "newer";
  private static final String OLDER = "older";
  private static final Set<Path> SWEPT_FOLDERS = new HashSet<>();

  private final Path target;
  private final Path hidden;
  private final FileChannel lock;
  private final Thread onExit = new Thread(this::discard);
  private boolean isDiscarded;

  private Draft(Path target, Path hidden) throws IOException {
    this.target = target;
    this.hidden = hidden;
    this.lock = FileChannel.open(hidden.resolve(LOCK), CREATE_NEW, WRITE);
  }

  /** Starts a draft, and makes the target's folder if there is none. */
  public static Draft of(Path target) throws IOException {
    Path folder = Objects.requireNonNull(target.toAbsolutePath().getParent());
    Files.createDirectories(folder);
    removeAbandoned(folder.toRealPath());
    Path hidden = Files.createTempDirectory(folder, PREFIX);
    Draft draft;
    try {
      draft = new Draft(target, hidden);
    } catch (IOException e) {
      deleteTree(hidden);
      throw e;
    }
    draft.guard();
    return draft;
  }

  /** Writes a file of a folder's draft. The empty name makes the draft itself a file. */
  public void write(String name, FileContent content) throws IOException {
    try (var out = new BufferedOutputStream(create(hidden.resolve(NEWER).resolve(name)))) {
      content.writeTo(out);
    }
  }

  /** Puts the draft in its target's place, with the permissions of what was there. */
  public synchronized void commit() throws IOException {
    requireLive();
    Path newer = hidden.resolve(NEWER);
    var permissions = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (permissions != null && Files.exists(target)) {
      try {
        Files.setPosixFilePermissions(newer, permissions.readAttributes().permissions());
      } catch (IOException _) {
        // A memory stick's file system has none to set.
      }
    }
    if (!Files.isDirectory(target)) {
      Files.move(newer, target, ATOMIC_MOVE);
      return;
    }
    // No system call replaces a folder that has files in it.
    Path older = Files.move(target, hidden.resolve(OLDER), ATOMIC_MOVE);
    try {
      Files.move(newer, target, ATOMIC_MOVE);
    } catch (IOException e) {
      Files.move(older, target, ATOMIC_MOVE);
      throw e;
    }
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException _) {
      // The JVM is exiting, and the hook finds nothing left to do.
    }
  }

  private void guard() {
    try {
      lock.lock();
    } catch (IOException _) {
      // Where files cannot be locked, no other process gets the lock either.
    }
    try {
      Runtime.getRuntime().addShutdownHook(onExit);
    } catch (IllegalStateException _) {
      discard();
    }
  }

  private synchronized OutputStream create(Path file) throws IOException {
    requireLive();
    Files.createDirectories(file.getParent());
    return Files.newOutputStream(file);
  }

  private void requireLive() throws IOException {
    if (isDiscarded) {
      throw new IOException("cldb was interrupted");
    }
  }

  private synchronized void discard() {
    isDiscarded = true;
    try {
      lock.close();
      deleteTree(hidden);
    } catch (IOException _) {
      // The next process that writes here tries again.
    }
  }

  /** Looks before this process has a draft there, as trying a lock of its own would undo it. */
  private static synchronized void removeAbandoned(Path folder) {
    if (!SWEPT_FOLDERS.add(folder)) {
      return;
    }
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, PREFIX + "*")) {
      drafts.forEach(Draft::removeIfAbandoned);
    } catch (IOException _) {
      // A folder that cannot be listed may still be written.
    }
  }

  private static void removeIfAbandoned(Path hidden) {
    try (var lock = FileChannel.open(hidden.resolve(LOCK), WRITE, NOFOLLOW_LINKS)) {
      // A draft with nothing in it may be so young that it is not locked yet.
      boolean hasBegun = Files.exists(hidden.resolve(NEWER)) || Files.exists(hidden.resolve(OLDER));
      if (hasBegun && lock.tryLock() != null) {
        deleteTree(hidden);
      }
    } catch (IOException _) {
      // It is another user's, or another process has just removed it.
    }
  }

  private static void deleteTree(Path root) throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
