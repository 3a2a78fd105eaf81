package cldb.platform.launchfile;

import cldb.frontend.source.Spelling;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the description of a lone kernel's launch. Mistakes are {@link LaunchFileException}s. */
public final class LaunchFile {
  /** A file names the earliest version of the format that has all its attributes, or none. */
  static final int FIRST_VERSION = 1;

  static final int VERSION_WITH_VARIABLES = 2;
  static final int VERSION_WITH_IDS = 3;
  static final int VERSION_WITH_PROFILE = 4;

  static final int VERSION_WITH_ROW_PITCH = 4;
  static final int VERSION_WITH_SVM = 5;
  private static final int LATEST_VERSION = VERSION_WITH_SVM;

  static final List<String> ATTRIBUTES =
      List.of(
          "source",
          "kernel",
          "buildOptions",
          "link",
          "globalSize",
          "localSize",
          "globalOffset",
          "kernelArgs",
          "buffers",
          ProgramVariables.ATTRIBUTE,
          StoredPointers.FIRST_VARIABLE_ID,
          "stopOnEntry",
          "workItem",
          "device",
          LaunchConfig.LIKE,
          DeviceLimits.LIFTED,
          "version");

  /** What comes along when an editor's configuration is pasted into a file. */
  static final List<String> IGNORED = List.of("$schema", "type", "request", "name", "noDebug");

  private LaunchFile() {}

  /** Reads a launch file, or an Oclgrind file if the name ends in {@code .sim}. */
  public static LaunchConfig read(Path file) {
    String text = InputFiles.readText(file);
    if (InputFiles.hasExtension(file, ".sim")) {
      return new SimFile(text, file).read().readFrom(file);
    }
    if (InputFiles.hasExtension(file, ".cl")) {
      throw new LaunchFileException(
          file.toString(), "this is source code; 'cldb init' writes a launch file for it");
    }
    Attribute root = JsonDocument.parse(text, file);
    if (root.member("configurations") != null || root.member("program") != null) {
      throw root.error("this is an editor's configuration; a launch file describes one kernel");
    }
    checkVersion(root);
    Map<String, Attribute> attributes = root.members();
    attributes.keySet().removeAll(IGNORED);
    attributes.forEach(
        (key, attribute) -> {
          if (!ATTRIBUTES.contains(key)) {
            throw attribute.unknown("attribute", key, ATTRIBUTES);
          }
        });
    return configure(root, attributes, Optional.empty()).readFrom(file);
  }

  /**
   * Reads the attributes of a DAP launch request. Those beside a {@code launchFile} override the
   * file's. Editors add attributes of their own, so an unknown one is an error only if it looks
   * misspelt.
   *
   * @param base what the request's relative paths start from
   */
  public static LaunchConfig fromRequest(JsonObject request, Path base) {
    Attribute root = JsonDocument.of(request, "launch configuration", base);
    checkVersion(root);
    var known = new ArrayList<>(ATTRIBUTES);
    known.add("launchFile");
    root.members()
        .forEach(
            (key, attribute) -> {
              if (!known.contains(key) && !Spelling.suggestion(key, known).isEmpty()) {
                throw attribute.unknown("attribute", key, known);
              }
            });
    return configure(root, root.members(), root.optional("launchFile").map(f -> read(f.file())));
  }

  private static void checkVersion(Attribute root) {
    Attribute version = root.member("version");
    if (version != null && version.integer(1) > LATEST_VERSION) {
      throw version.error(
          "this cldb reads launch files up to version " + LATEST_VERSION + "; update it");
    }
  }

  private static LaunchConfig configure(
      Attribute root, Map<String, Attribute> attributes, Optional<LaunchConfig> base) {
    attributes.values().removeIf(attribute -> attribute.json().isJsonNull());
    return base.map(config -> config.overriddenBy(attributes))
        .orElseGet(() -> new LaunchConfig(root, attributes, JsonArguments.NONE.with(attributes)));
  }
}
