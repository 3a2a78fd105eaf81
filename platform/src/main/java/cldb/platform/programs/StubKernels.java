package cldb.platform.programs;

import cldb.engine.Program;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.frontend.tree.TranslationUnit;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.programs.Parameter.ImageAccess;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** Learns the kernels' signatures from a device, for a program that only the device can compile. */
public final class StubKernels {
  private StubKernels() {}

  /** Returns empty kernels with the same parameters. */
  public static Optional<TranslationUnit> of(DeviceProgram program, List<String> names) {
    var source = new StringBuilder();
    for (String name : names) {
      try (DeviceKernel kernel = program.kernel(name)) {
        source.append(stub(name, kernel));
      }
    }
    var request =
        new CompileRequest(
            SourceFile.of("signatures", source.toString()), "-cl-std=CL3.0", Path.of(""));
    return Program.compiler().build(request).unit();
  }

  private static String stub(String name, DeviceKernel kernel) {
    var parameters = new StringJoiner(", ");
    for (Parameter parameter : DeviceSignature.parametersOf(kernel)) {
      String access = parameter.access() == ImageAccess.NONE ? "" : parameter.access() + " ";
      parameters.add(access.toLowerCase(Locale.ROOT) + parameter.declaration());
    }
    long[] group = DeviceSignature.requiredGroupSizeOf(kernel);
    String required =
        group[0] == 0
            ? ""
            : "__attribute__((reqd_work_group_size("
                + group[0]
                + ", "
                + group[1]
                + ", "
                + group[2]
                + ")))";
    return "kernel " + required + " void " + name + "(" + parameters + ") {}\n";
  }
}
