package cldb.platform.launchfile;

import cldb.frontend.CompileRequest;
import cldb.platform.files.RunFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Tells a run's {@link RunFiles} what a launch file reads and saves. */
final class LaunchFiles {
  private LaunchFiles() {}

  static void noteSources(List<CompileRequest> sources, RunFiles files) {
    for (CompileRequest source : sources) {
      source.source().path().ifPresent(path -> files.reads(path, "the kernel's source"));
      for (String header :
          Objects.requireNonNullElse(source.storedFiles(), Map.<String, String>of()).keySet()) {
        files.reads(Path.of(header), "a header of the kernel");
      }
    }
  }

  /** Takes the attributes of buffers, images and program-scope variables. */
  static void noteData(List<Attribute> memories, RunFiles files) {
    for (Attribute memory : memories) {
      memory
          .optional("file")
          .filter(Attribute::isText)
          .ifPresent(file -> files.reads(file.file(), input(memory)));
    }
  }

  /** A buffer may be saved over the file that it alone was filled from, as that is asked for. */
  static void noteSaves(List<Attribute> memories, RunFiles files) {
    for (Attribute memory : memories) {
      Attribute save = memory.member("save");
      if (save != null && save.isText()) {
        String refusal =
            files
                .writes(save.file(), "where " + memory.path() + " is saved", input(memory))
                .orElse(null);
        if (refusal != null) {
          throw save.error(refusal);
        }
      }
    }
  }

  private static String input(Attribute memory) {
    return "the input of " + memory.path();
  }
}
