package cldb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cldb.engine.builtins.Builtins;
import cldb.frontend.builtin.AssemblyException;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.platform.launchfile.ProfileFile;
import java.io.IOException;
import java.util.List;

/** The text of any {@code asm} statement becomes bytecode, or gets its ordinary error. */
final class AssemblyTarget implements FuzzTarget {
  private static final String KERNELS = "platform/src/test/resources/nvidia";
  private static final Span PLACE = new Span(SourceFile.of("k.cl", "asm"), 0, 3);
  private static final List<Type> OPERANDS =
      List.of(
          ScalarType.UINT,
          ScalarType.ULONG,
          ScalarType.FLOAT,
          ScalarType.CHAR,
          ScalarType.DOUBLE,
          ScalarType.HALF);

  private final List<Profile> devices =
      List.of(Profile.OWN, ProfileFile.vendor("nvidia"), ProfileFile.vendor("amd"));

  @Override
  public List<byte[]> seeds() throws IOException {
    return Examples.bytes(Examples.matches(KERNELS, "ptx*", "asm[ a-z]*\\(\"([^\"\\\\]*)\""));
  }

  @Override
  public List<String> words() throws IOException {
    return Examples.matches(KERNELS, "ptx*", "([.%]+[a-z]\\w*)");
  }

  @Override
  public boolean accepts(byte[] input) {
    boolean accepted = false;
    for (Profile device : devices) {
      try {
        Builtins.library().assemble(device, new String(input, ISO_8859_1), OPERANDS, 3, PLACE);
        accepted = true;
      } catch (AssemblyException _) {
        // The ordinary error.
      }
    }
    return accepted;
  }
}
