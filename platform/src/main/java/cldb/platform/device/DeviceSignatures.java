package cldb.platform.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.engine.Program;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.frontend.tree.TranslationUnit;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.executor.DeviceProgram;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jocl.CL;

/** Learns the kernels' signatures from a device, for a program that only the device can compile. */
final class DeviceSignatures {
  private DeviceSignatures() {}

  /** Returns empty kernels with the same parameters. */
  static Optional<TranslationUnit> of(DeviceProgram program, List<String> names) {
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
    int count = bytes(kernel.info(CL.CL_KERNEL_NUM_ARGS)).getInt();
    for (int i = 0; i < count; i++) {
      String type = text(kernel.argumentInfo(i, CL.CL_KERNEL_ARG_TYPE_NAME));
      String qualifier =
          type.endsWith("*")
              ? space(bytes(kernel.argumentInfo(i, CL.CL_KERNEL_ARG_ADDRESS_QUALIFIER)).getInt())
              : access(bytes(kernel.argumentInfo(i, CL.CL_KERNEL_ARG_ACCESS_QUALIFIER)).getInt());
      parameters.add(qualifier + type + " " + text(kernel.argumentInfo(i, CL.CL_KERNEL_ARG_NAME)));
    }
    ByteBuffer group = bytes(kernel.workGroupInfo(CL.CL_KERNEL_COMPILE_WORK_GROUP_SIZE));
    String required =
        group.getLong(0) == 0
            ? ""
            : "__attribute__((reqd_work_group_size(%d, %d, %d)))"
                .formatted(group.getLong(), group.getLong(), group.getLong());
    return "kernel " + required + " void " + name + "(" + parameters + ") {}\n";
  }

  private static String space(int code) {
    return switch (code) {
      case CL.CL_KERNEL_ARG_ADDRESS_LOCAL -> "local ";
      case CL.CL_KERNEL_ARG_ADDRESS_CONSTANT -> "constant ";
      default -> "global ";
    };
  }

  private static String access(int code) {
    return switch (code) {
      case CL.CL_KERNEL_ARG_ACCESS_WRITE_ONLY -> "write_only ";
      case CL.CL_KERNEL_ARG_ACCESS_READ_WRITE -> "read_write ";
      default -> "";
    };
  }

  private static ByteBuffer bytes(byte[] answer) {
    return ByteBuffer.wrap(answer).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static String text(byte[] answer) {
    return new String(answer, UTF_8).replace("\0", "").strip();
  }
}
