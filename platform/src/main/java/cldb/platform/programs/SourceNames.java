package cldb.platform.programs;

import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.options.HostPaths;
import cldb.frontend.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Lets logs and reports show a host's source by the file that {@code -s} names. */
public final class SourceNames {
  private SourceNames() {}

  /** The binary, with each of its sources under its file's name. */
  public static ProgramBinary locate(ProgramBinary binary) {
    return new ProgramBinary(
        binary.product(), binary.inputs().stream().map(SourceNames::locate).toList());
  }

  /** The request, with its source under the file's name if that file can be read. */
  public static CompileRequest locate(CompileRequest request) {
    Optional<Path> named =
        BuildOptions.parse(request.options())
            .sourcePath()
            .flatMap(written -> HostPaths.find(written, request.workingDirectory()))
            .filter(Files::isRegularFile);
    if (named.isEmpty()) {
      return request;
    }
    try {
      return new CompileRequest(
          request.source().madeFrom(SourceFile.read(named.get())),
          request.options(),
          request.workingDirectory(),
          request.headers(),
          request.storedFiles());
    } catch (IOException _) {
      return request; // -s is never needed, so the build goes on
    }
  }
}
