package cldb.platform.stack;

import cldb.platform.stack.HostFrame.Owner;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The host's stack at one call. All calls from one place share one of these, so it is cheap to
 * hold. It outlasts the host. The first look at its frames may take a while, since it reads debug
 * info. Safe for any thread.
 */
public final class HostStack {
  /** Where no host has made a call. */
  public static final HostStack NONE = of(List.of());

  private static final Map<HostStack, WeakReference<HostStack>> SHARED = new WeakHashMap<>();

  private final byte[] description;
  private final List<HostFrame> given;
  private volatile @Nullable List<HostFrame> frames;
  private volatile @Nullable List<HostFrame> line;

  private HostStack(byte[] description, List<HostFrame> given) {
    this.description = description;
    this.given = given;
  }

  /** A stack whose frames are known already, innermost first. */
  public static HostStack of(List<HostFrame> frames) {
    return new HostStack(new byte[0], List.copyOf(frames));
  }

  /** The stack that the driver has described, as wire.h lays down. The bytes must not change. */
  public static HostStack described(byte[] description) {
    var stack = new HostStack(description, List.of());
    synchronized (SHARED) {
      HostStack known = SHARED.computeIfAbsent(stack, WeakReference::new).get();
      return known == null ? stack : known;
    }
  }

  /** The frames, innermost first. */
  public List<HostFrame> frames() {
    List<HostFrame> known = frames;
    if (known == null) {
      known = framesToMain();
      frames = known;
    }
    return known;
  }

  /**
   * The frame to name as the host's line: the innermost of the program's own, where there is one.
   */
  public Optional<HostFrame> line() {
    List<HostFrame> known = line;
    if (known == null) {
      known = findLine().stream().toList();
      line = known;
    }
    return known.stream().findFirst();
  }

  /** What calls {@code main} is the same in every program, and its debug info is slow to read. */
  private List<HostFrame> framesToMain() {
    List<HostFrame> found = new ArrayList<>(given);
    for (RawFrame raw : RawFrame.parse(description)) {
      List<HostFrame> calls = raw.resolve();
      found.addAll(calls);
      if (raw instanceof RawFrame.Native
          && calls.stream().anyMatch(call -> call.function().equals("main"))) {
        break;
      }
    }
    return List.copyOf(found);
  }

  /** The host's line in a few words, such as {@code host.c:12}. */
  public Optional<String> place() {
    return line().map(HostFrame::place);
  }

  /** The sources of its line and of the program's own frames, innermost first. */
  public List<Path> sources() {
    Stream<HostFrame> own =
        RawFrame.parse(description).stream()
            .filter(RawFrame::mayBeOfProgram)
            .flatMap(frame -> frame.resolve().stream())
            .filter(frame -> frame.owner() == Owner.PROGRAM);
    return Stream.concat(line().stream(), own)
        .flatMap(frame -> frame.path().stream())
        .distinct()
        .toList();
  }

  /** Mostly one module's debug info is enough, and that of the system's libraries is large. */
  private Optional<HostFrame> findLine() {
    var candidates = RawFrame.parse(description).stream().filter(RawFrame::mayBeOfProgram);
    return candidates
        .flatMap(frame -> frame.resolve().stream())
        .filter(frame -> frame.owner() == Owner.PROGRAM && frame.hasLine())
        .findFirst()
        .or(
            () ->
                frames().stream()
                    .min(Comparator.comparing(HostFrame::owner).thenComparing(f -> !f.hasLine())));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HostStack that
        && Arrays.equals(description, that.description)
        && given.equals(that.given);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(description) + given.hashCode();
  }

  @Override
  public String toString() {
    return frames().toString();
  }
}
