package cldb.debugger.buffers;

import cldb.debugger.BufferContents;
import cldb.debugger.Buffers;
import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a user's text means: in the selected frame, if there is one, or else in the run. */
public record BufferNames(@Nullable CallFrame frame, Buffers run) {
  private static final int NAMES_LISTED = 20;

  private static final Pattern CAST = Pattern.compile("\\([\\w ]*?(\\w+)\\*?\\) *([\\w.#]+)");

  /** A buffer, an image, an array or what lies from a pointer on. */
  public BufferContents buffer(String text) {
    Optional<BufferContents> found =
        find(text).filter(BufferContents::hasElements).or(() -> cast(text));
    if (found.isEmpty() && frame != null && !text.matches("[\\w.#]+")) {
      frame.evaluate(text).contents(); // The compiler says best what is wrong with an expression.
    }
    return found.orElseThrow(() -> noBuffer("'" + text + "' is no buffer, array or pointer"));
  }

  /** A buffer or a single value. */
  Optional<BufferContents> find(String text) {
    return inFrame(text).or(() -> run.find(text));
  }

  DebugException noBuffer(String complaint) {
    List<String> names = run.names();
    String listed = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_LISTED)));
    return new DebugException(
        complaint
            + "; the run has "
            + (names.isEmpty() ? "none" : listed)
            + (names.size() > NAMES_LISTED ? ", ..." : ""));
  }

  private Optional<BufferContents> inFrame(String text) {
    try {
      return Optional.ofNullable(frame).map(at -> at.evaluate(text).contents());
    } catch (DebugException notOfThisFrame) {
      return Optional.empty();
    }
  }

  /** As in {@code (float *)buffer#3}, for one that no kernel has given a type. */
  private Optional<BufferContents> cast(String text) {
    Matcher cast = CAST.matcher(text.replaceAll("\\s*\\*\\s*\\)", "*)"));
    if (!cast.matches()) {
      return Optional.empty();
    }
    return typeNamed(cast.group(1))
        .flatMap(
            type ->
                run.find(cast.group(2))
                    .map(it -> BufferContents.ofRow(type, it.elements().memory())));
  }

  private static Optional<Type> typeNamed(String name) {
    return Arrays.stream(ScalarType.values())
        .filter(scalar -> scalar != ScalarType.BOOL)
        .<Type>flatMap(scalar -> Stream.of(1, 2, 3, 4, 8, 16).map(scalar::withComponents))
        .filter(type -> type.toString().equals(name))
        .findFirst();
  }
}
