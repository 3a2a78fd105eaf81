package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.engine.Program;
import cldb.frontend.CompileRequest;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.SourceFile;
import cldb.platform.capabilities.DeviceInfo;
import cldb.platform.capabilities.ProfileQuery;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.ProfileFile;
import cldb.platform.launchfile.ProfileWriter;
import cldb.platform.spec.ClException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Any profile answers a host, compiles, and is saved as itself; or it gets its ordinary error. */
record ProfileTarget(Path folder) implements FuzzTarget {
  @Override
  public List<byte[]> seeds() {
    return Examples.bytes(
        Stream.concat(
                ProfileFile.VENDORS.stream().map(ProfileFile::vendor).map(ProfileWriter::text),
                Stream.of("{\"like\": \"amd\", \"macros\": {\"A\": \"(B + 1)\", \"NULL\": null}}"))
            .toList());
  }

  @Override
  public List<String> words() throws IOException {
    return Examples.matches("vscode-extension/schemas", "profile*", "(\"[\\w.]+\")");
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    Path file = folder.resolve("device.json");
    Profile profile;
    try {
      profile = ProfileFile.read(Files.write(file, input));
    } catch (LaunchFileException _) {
      return false;
    }
    var device = new DeviceInfo(null, profile);
    for (ProfileQuery query : ProfileQuery.ALL.values()) {
      try {
        device.answer(query.code());
      } catch (ClException _) {
        // A vendor's query that the profile does not answer.
      }
    }
    String source =
        "kernel void k(void) { " + String.join(";", profile.dialect().macros().keySet());
    Program.compiler()
        .build(new CompileRequest(SourceFile.of("k.cl", source), "", folder).withProfile(profile));
    String saved = ProfileWriter.text(profile);
    if (!ProfileFile.read(Files.write(file, saved.getBytes(UTF_8)))
        .dialect()
        .equals(profile.dialect())) {
      throw new AssertionError("it is saved as another: " + saved);
    }
    return true;
  }
}
