package cldb.dap;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Router;
import cldb.debugger.DebugException;
import cldb.debugger.DebugSettings;
import cldb.debugger.Target;
import cldb.debugger.WorkItems;
import cldb.engine.Settings;
import cldb.engine.fault.WorkItemId;
import cldb.frontend.profile.Profile;
import cldb.frontend.profile.ProfileChoice;
import cldb.frontend.source.Spelling;
import cldb.platform.host.Terminal;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.ProfileFile;
import cldb.platform.launchfile.SuppressionFile;
import cldb.platform.recording.Recorder;
import cldb.platform.report.Suppression;
import cldb.platform.system.OperatingSystem;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the attributes of a {@code launch} or {@code attach} request. */
record LaunchAttributes(Target target, DebugSettings settings, @Nullable Path suppressionFile) {
  private static final Set<String> OBJECTS =
      Set.of("env", "kernelArgs", "buffers", "programVariables");

  /** Those of a lone kernel are {@code LaunchFile}'s to check. */
  private static final List<String> NAMES =
      List.of(
          "program",
          "python",
          "args",
          "cwd",
          "env",
          "stdin",
          "console",
          "launchFile",
          "source",
          "recording",
          "listen",
          "record",
          "recordOutputs",
          "suppressions",
          "stopOnEntry",
          "stopIfNoBreakpoint",
          "workItem",
          "like",
          "subGroupSize",
          "chaos",
          "device",
          "noDebug",
          "tier");

  static LaunchAttributes ofLaunch(JsonObject given, EditorClient client) {
    refuseMisspelt(given);
    JsonObject json = given.deepCopy();
    json.entrySet().removeIf(member -> isEmptyTable(member.getKey(), member.getValue()));
    return new LaunchAttributes(
        launchTarget(json, client), settings(json), file(json, "suppressions", cwd(json)));
  }

  static LaunchAttributes ofAttach(JsonObject json) {
    refuseMisspelt(json);
    String name = text(json, "listen");
    if (name == null) {
      throw new DebugException("'listen' is missing: give the NAME of 'cldb exec --attach NAME'");
    }
    return new LaunchAttributes(
        new Target.Attach(name), settings(json), file(json, "suppressions", cwd(json)));
  }

  /** Reads the file anew, since it may have been edited before a restart. */
  List<Suppression> suppressions() {
    try {
      return suppressionFile == null ? List.of() : SuppressionFile.read(suppressionFile);
    } catch (LaunchFileException e) {
      throw new DebugException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Editors add attributes of their own, so an unknown one is a mistake only near a known one. */
  private static void refuseMisspelt(JsonObject json) {
    for (String name : json.keySet()) {
      String hint = NAMES.contains(name) ? "" : Spelling.suggestion(name, NAMES);
      if (!hint.isEmpty()) {
        throw new DebugException("unknown attribute '" + name + "'" + hint);
      }
    }
  }

  private static Path cwd(JsonObject json) {
    return Router.path(Objects.requireNonNullElse(text(json, "cwd"), "")).toAbsolutePath();
  }

  /** Lua cannot tell an empty object from an empty list, so Neovim sends either for both. */
  private static boolean isEmptyTable(String name, JsonElement value) {
    return OBJECTS.contains(name)
        ? value instanceof JsonArray list && list.isEmpty()
        : value instanceof JsonObject object && object.isEmpty();
  }

  private static Target launchTarget(JsonObject json, EditorClient client) {
    Path cwd = cwd(json);
    String program = text(json, "program");
    boolean isLone = attribute(json, "launchFile") != null || attribute(json, "source") != null;
    Path recording = file(json, "recording", cwd);
    if (Stream.of(isLone, program != null, recording != null).filter(given -> given).count() != 1) {
      throw new DebugException(
          "a launch needs either 'program', for a host, or 'launchFile' or 'source', for a lone"
              + " kernel, or 'recording'");
    }
    if (recording != null) {
      return new Target.Recorded(recording);
    }
    if (program == null) {
      return new Target.Kernel(json, cwd);
    }
    return new Target.Host(
        command(program, json, cwd),
        cwd,
        environment(json),
        file(json, "stdin", cwd),
        terminal(json, client));
  }

  private static @Nullable Path file(JsonObject json, String name, Path cwd) {
    String path = text(json, name);
    return path == null ? null : cwd.resolve(Router.path(path));
  }

  private static @Nullable Terminal terminal(JsonObject json, EditorClient client) {
    String console = Objects.requireNonNullElse(text(json, "console"), "internalConsole");
    return switch (console) {
      case "internalConsole" -> null;
      case "integratedTerminal" -> new EditorTerminal(client, "integrated");
      case "externalTerminal" -> new EditorTerminal(client, "external");
      default ->
          throw new DebugException(
              "'console' must be internalConsole, integratedTerminal or externalTerminal, not "
                  + console);
    };
  }

  private static List<String> command(String program, JsonObject json, Path cwd) {
    var command = new ArrayList<String>();
    if (program.endsWith(".py")) {
      Optional.ofNullable(text(json, "python"))
          .or(() -> OperatingSystem.CURRENT.hosts().pythonFor(cwd.resolve(Router.path(program))))
          .ifPresent(command::add);
    }
    command.add(program);
    switch (attribute(json, "args")) {
      case null -> {}
      case JsonArray words -> words.forEach(word -> command.add(word(word, "each of 'args'")));
      default -> throw new DebugException("'args' must be a list of strings");
    }
    return command;
  }

  private static Map<String, @Nullable String> environment(JsonObject json) {
    var environment = new LinkedHashMap<String, @Nullable String>();
    switch (attribute(json, "env")) {
      case null -> {}
      case JsonObject given ->
          given.keySet().forEach(key -> environment.put(key, text(given, key)));
      default -> throw new DebugException("'env' must be an object of names and strings");
    }
    return environment;
  }

  private static DebugSettings settings(JsonObject json) {
    return new DebugSettings(
        flag(json, "stopOnEntry"),
        workItem(json),
        text(json, "device"),
        flag(json, "noDebug"),
        tier(json),
        /* traceFile= */ null,
        /* captures= */ null,
        /* reporter= */ null,
        record(json),
        profile(json));
  }

  private static ProfileChoice profile(JsonObject json) {
    String like = text(json, "like");
    if (like != null && text(json, "device") != null) {
      throw new DebugException(
          "give 'like' or 'device': beside a device, the engine plays that one");
    }
    OptionalLong size = number(json, "subGroupSize", 1, Profile.MAX_SUB_GROUP_SIZE);
    OptionalLong chaos = number(json, "chaos", Long.MIN_VALUE, Long.MAX_VALUE);
    if ((size.isPresent() || chaos.isPresent()) && text(json, "device") != null) {
      throw new DebugException(
          "'subGroupSize' and 'chaos' are for the engine alone, so they take no 'device'");
    }
    try {
      return new ProfileChoice(
          like == null ? null : ProfileFile.choose(like, cwd(json)),
          size.stream().mapToInt(Math::toIntExact).findFirst(),
          chaos);
    } catch (LaunchFileException e) {
      throw new DebugException(String.valueOf(e.getMessage()), e);
    }
  }

  private static Recorder.@Nullable Request record(JsonObject json) {
    Path folder = file(json, "record", cwd(json));
    String mib = text(json, "recordOutputs");
    if (mib != null && (folder == null || !mib.matches("[0-9]{1,9}"))) {
      throw new DebugException("'recordOutputs' needs 'record', and must be a number of MiB");
    }
    return folder == null
        ? null
        : Recorder.Request.of(folder, mib == null ? null : Integer.valueOf(mib));
  }

  private static Settings.Tier tier(JsonObject json) {
    String name = Objects.requireNonNullElse(text(json, "tier"), "auto");
    return Arrays.stream(Settings.Tier.values())
        .filter(tier -> tier.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new DebugException("'tier' must be auto, interpreter, jvm or vector, not " + name));
  }

  private static @Nullable WorkItemId workItem(JsonObject json) {
    JsonElement given = attribute(json, "workItem");
    if (given == null || (given.isJsonPrimitive() && given.getAsString().equals("any"))) {
      return null;
    }
    try {
      return WorkItems.parse(given.toString().replaceAll("[\\[\\]\"]", ""));
    } catch (DebugException e) {
      throw new DebugException(
          "'workItem' must be \"any\" or a global id such as [3, 4], not " + given, e);
    }
  }

  private static OptionalLong number(JsonObject json, String name, long least, long most) {
    JsonElement given = attribute(json, name);
    if (given == null) {
      return OptionalLong.empty();
    }
    String bounds = least == Long.MIN_VALUE ? "" : " from " + least + " to " + most;
    var mistake =
        new DebugException("'" + name + "' must be a whole number" + bounds + ", not " + given);
    try {
      long number = Long.parseLong(given.toString());
      if (number >= least && number <= most) {
        return OptionalLong.of(number);
      }
    } catch (NumberFormatException e) {
      mistake.addSuppressed(e);
    }
    throw mistake;
  }

  private static boolean flag(JsonObject json, String name) {
    JsonElement given = attribute(json, name);
    if (given != null && !(given.isJsonPrimitive() && given.getAsJsonPrimitive().isBoolean())) {
      throw new DebugException("'" + name + "' must be true or false, not " + given);
    }
    return given != null && given.getAsBoolean();
  }

  private static @Nullable String text(JsonObject json, String name) {
    JsonElement given = attribute(json, name);
    return given == null ? null : word(given, "'" + name + "'");
  }

  private static String word(JsonElement given, String what) {
    if (!given.isJsonPrimitive()) {
      throw new DebugException(what + " must be a string, not " + given);
    }
    return given.getAsString();
  }

  private static @Nullable JsonElement attribute(JsonObject json, String name) {
    JsonElement given = json.get(name);
    return given == null || given.isJsonNull() ? null : given;
  }
}
