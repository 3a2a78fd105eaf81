package cldb.frontend;

import cldb.frontend.profile.Profile;
import cldb.frontend.profile.ProfileChoice;
import cldb.frontend.source.SourceFile;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One source and all that decides what it means.
 *
 * @param options the build options as the host gave them
 * @param workingDirectory what relative paths start from
 * @param headers the headers of {@code clCompileProgram}, from include name to text
 * @param storedFiles when present, stands in for the file system, from absolute path to text
 * @param profile the device that it is compiled for
 */
public record CompileRequest(
    SourceFile source,
    String options,
    Path workingDirectory,
    Map<String, String> headers,
    @Nullable Map<String, String> storedFiles,
    Profile profile) {
  /** A source for cldb's own device. */
  public CompileRequest(
      SourceFile source,
      String options,
      Path workingDirectory,
      Map<String, String> headers,
      @Nullable Map<String, String> storedFiles) {
    this(source, options, workingDirectory, headers, storedFiles, Profile.OWN);
  }

  /** A source whose headers are in the file system. */
  public CompileRequest(SourceFile source, String options, Path workingDirectory) {
    this(source, options, workingDirectory, Map.of(), null);
  }

  /** The same source, as a run's options want it. */
  public CompileRequest under(ProfileChoice choice) {
    return withProfile(choice.over(profile));
  }

  /** The same source, for another device. */
  public CompileRequest withProfile(Profile other) {
    return new CompileRequest(source, options, workingDirectory, headers, storedFiles, other);
  }
}
