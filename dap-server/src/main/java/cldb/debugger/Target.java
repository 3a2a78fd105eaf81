package cldb.debugger;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to debug. */
public sealed interface Target {
  /** A host program that cldb starts. In {@code env}, a null value removes the variable. */
  record Host(List<String> command, Path cwd, Map<String, @Nullable String> env)
      implements Target {}

  /** A host that someone starts with {@code cldb exec --attach NAME}. */
  record Attach(String name) implements Target {}

  /** A lone kernel, described by a launch file or an Oclgrind {@code .sim} file. */
  record KernelFile(Path launchFile) implements Target {}

  /** A lone kernel, described by the attributes of a launch file, with paths under {@code base}. */
  record Kernel(JsonObject attributes, Path base) implements Target {}
}
