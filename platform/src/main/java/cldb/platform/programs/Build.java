package cldb.platform.programs;

import cldb.engine.Program;
import cldb.engine.memory.AllocationIds;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.executor.RealDevice;
import cldb.platform.sources.HostBuilds;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a program's latest build, compile or link. There is no object code: an object, a
 * library and a binary hold their inputs, and a link compiles them together.
 *
 * @param refusal the real device's error code, if the build failed there
 */
public record Build(
    Status status,
    Product product,
    String options,
    String log,
    List<CompileRequest> inputs,
    @Nullable Executable executable,
    @Nullable ErrorCode refusal) {
  private static final int NON_UNIFORM_WORK_GROUP_SUPPORT = 0x1065;

  /** Before the first build. */
  public static final Build NONE = new Build(Status.NONE, Product.NONE, "", "", List.of(), null);

  /** The values of {@code cl_build_status}, from 0 downwards. */
  public enum Status {
    SUCCESS,
    NONE,
    ERROR,
    IN_PROGRESS
  }

  /** The values of {@code cl_program_binary_type}. */
  public enum Product {
    NONE,
    COMPILED_OBJECT,
    LIBRARY,
    EXECUTABLE;

    /** The number that the host sees. */
    public int code() {
      return this == NONE ? 0 : 1 << (ordinal() - 1);
    }
  }

  /** A build that no real device has refused. */
  public Build(
      Status status,
      Product product,
      String options,
      String log,
      List<CompileRequest> inputs,
      @Nullable Executable executable) {
    this(status, product, options, log, inputs, executable, null);
  }

  /** A build that has failed. */
  public static Build failed(String options, String log) {
    return new Build(Status.ERROR, Product.NONE, options, log, List.of(), null);
  }

  /** Compiles the program with this id, with the real device's compiler if there is one. */
  public static Build of(
      @Nullable RealDevice device,
      AllocationIds ids,
      String id,
      Product product,
      List<CompileRequest> inputs,
      String options) {
    inputs.forEach(HostBuilds.ofUser()::remember);
    if (device != null) {
      return onDevice(device, ids, id, product, inputs, options);
    }
    boolean links = product == Product.EXECUTABLE;
    Compilation compilation =
        links ? Program.compiler().link(inputs) : Program.compiler().compile(inputs);
    if (compilation.unit().isEmpty()) {
      return failed(options, compilation.log());
    }
    Executable executable =
        links
            ? new Executable(ids, id, options, compilation.inputs(), compilation, null, null, false)
            : null;
    return new Build(
        Status.SUCCESS, product, options, compilation.log(), compilation.inputs(), executable);
  }

  private static Build onDevice(
      RealDevice device,
      AllocationIds ids,
      String id,
      Product product,
      List<CompileRequest> inputs,
      String options) {
    List<DeviceProgram> objects = new ArrayList<>();
    try {
      CompileRequest first = inputs.getFirst();
      DeviceProgram built;
      if (product == Product.EXECUTABLE && inputs.size() == 1 && first.headers().isEmpty()) {
        built =
            device.build(
                first.source().textUnderItsName(), first.options(), first.workingDirectory());
      } else {
        for (CompileRequest input : inputs) {
          objects.add(
              device.compile(
                  input.source().textUnderItsName(),
                  input.options(),
                  input.headers(),
                  input.workingDirectory()));
        }
        if (product != Product.EXECUTABLE) {
          return new Build(
              Status.SUCCESS,
              product,
              options,
              DeviceLog.located(objects.getLast().log(), inputs),
              inputs,
              null);
        }
        built = device.link(objects);
      }
      return new Build(
          Status.SUCCESS,
          product,
          options,
          DeviceLog.located(built.log(), inputs),
          inputs,
          new Executable(
              ids, id, options, inputs, null, device, built, needsUniformGroups(device, inputs)));
    } catch (DeviceException e) {
      return refused(e, inputs, options);
    } finally {
      objects.forEach(DeviceProgram::close);
    }
  }

  private static Build refused(DeviceException cause, List<CompileRequest> inputs, String options) {
    ErrorCode code = ErrorCode.of(cause.code());
    String log = DeviceLog.located(String.valueOf(cause.getMessage()), inputs);
    if (code == ErrorCode.LINK_PROGRAM_FAILURE) {
      // PoCL gives no program then, and so no log.
      Compilation own = Program.compiler().link(inputs);
      log += own.unit().isPresent() ? "" : "\ncldb's own compiler says:\n" + own.log();
    }
    return new Build(Status.ERROR, Product.NONE, options, log, List.of(), null, code);
  }

  private static boolean needsUniformGroups(RealDevice device, List<CompileRequest> inputs) {
    for (CompileRequest input : inputs) {
      BuildOptions options = BuildOptions.parse(input.options());
      if (options.version() < 200 || options.has("-cl-uniform-work-group-size")) {
        return true;
      }
    }
    try {
      return Bytes.number(device.info(NON_UNIFORM_WORK_GROUP_SUPPORT)) == 0;
    } catch (DeviceException _) {
      return false; // Only OpenCL 3.0 has the query, and made the feature optional.
    }
  }
}
