package cldb.dap;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The host whose arguments are launches and transfers: see script.c. */
public final class ScriptHost {
  public static final Path SCRIPT = Fixtures.RENDER.resolveSibling("script.c");
  public static final Path STEPS = Fixtures.RENDER.resolveSibling("steps.cl");

  private static final Path PROGRAM = Fixtures.compile(SCRIPT);

  private ScriptHost() {}

  public static Json scripted(Path source, String options, String... commands) {
    var args = new ArrayList<>(List.of(source.toString(), options));
    args.addAll(List.of(commands));
    return Json.of("program", PROGRAM, "args", args);
  }
}
