package cldb.platform.profile;

import cldb.engine.Program;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.Diagnostic;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.RealDevice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles for the engine a program that a real device runs too, so that both take one branch. */
public final class MixedBuild {
  /** The kind of the warning which says that the engine's code may not be the device's. */
  private static final String KIND = "other-branch";

  private MixedBuild() {}

  /**
   * A profile that the user has named wins. Where cldb cannot compile the device's branch, it gives
   * the portable one with a warning.
   */
  public static Compilation link(RealDevice device, List<CompileRequest> inputs) {
    Profile chosen = inputs.getFirst().profile();
    if (!chosen.name().equals(Profile.OWN.name())) {
      return Program.compiler().link(inputs);
    }
    Compilation played;
    try {
      played = asDevice(device, inputs);
    } catch (DeviceException e) {
      return warned(
          link(inputs, Profile.OWN),
          "cldb could not ask the device for its macros, so the engine takes the branches of cldb's"
              + " own device: "
              + e.getMessage());
    }
    if (played.unit().isPresent()) {
      return played;
    }
    Profile profile = played.inputs().getFirst().profile();
    Compilation portable = link(inputs, profile.withDialect(profile.dialect().portable()));
    return portable.unit().isEmpty()
        ? played
        : warned(
            portable,
            "cldb cannot compile the branch that the device takes, so the engine runs the portable"
                + " one, whose results may differ: "
                + played.diagnostics().stream()
                    .filter(Diagnostic::isError)
                    .findFirst()
                    .orElseThrow()
                    .headline());
  }

  /** What the user must know before the engine runs this in place of the device. */
  public static Optional<String> warning(Compilation compilation) {
    return compilation.diagnostics().stream()
        .filter(diagnostic -> diagnostic.kind().equals(KIND))
        .map(Diagnostic::message)
        .findFirst();
  }

  /** The device's macros may lead to a header that tests more of them. */
  private static Compilation asDevice(RealDevice device, List<CompileRequest> inputs) {
    var real = new RealProfile(device);
    String options = languageOptions(inputs.getFirst());
    Set<String> names = TestedMacros.in(link(inputs, Profile.OWN).files());
    Compilation compilation;
    do {
      compilation = link(inputs, real.probed(options, names));
    } while (names.addAll(TestedMacros.in(compilation.files())));
    return compilation;
  }

  private static String languageOptions(CompileRequest input) {
    return Stream.of(BuildOptions.parse(input.options()).forDevice().split(" "))
        .filter(word -> word.matches("-cl-(std=.*|.*-math.*|opt-disable|mad-enable)"))
        .collect(Collectors.joining(" "));
  }

  private static Compilation link(List<CompileRequest> inputs, Profile profile) {
    return Program.compiler()
        .link(inputs.stream().map(input -> input.withProfile(profile)).toList());
  }

  private static Compilation warned(Compilation compilation, String warning) {
    List<Diagnostic> diagnostics = new ArrayList<>(compilation.diagnostics());
    diagnostics.add(Diagnostic.warning(KIND, warning, null));
    return new Compilation(
        compilation.unit(), diagnostics, compilation.files(), compilation.inputs());
  }
}
