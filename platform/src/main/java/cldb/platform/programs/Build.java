package cldb.platform.programs;

import cldb.engine.Program;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.executor.RealDevice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a program's latest build, compile or link. There is no object code: an object, a
 * library and a binary hold their inputs, and a link compiles them together.
 */
public record Build(
    Status status,
    Product product,
    String options,
    String log,
    List<CompileRequest> inputs,
    @Nullable Executable executable) {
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

  /** A build that has failed. */
  public static Build failed(String options, String log) {
    return new Build(Status.ERROR, Product.NONE, options, log, List.of(), null);
  }

  /** Compiles the program with this id, with the real device's compiler if there is one. */
  public static Build of(
      @Nullable RealDevice device,
      String id,
      Product product,
      List<CompileRequest> inputs,
      String options) {
    if (device != null) {
      return onDevice(device, id, product, inputs, options);
    }
    boolean links = product == Product.EXECUTABLE;
    Compilation compilation =
        links ? Program.compiler().link(inputs) : Program.compiler().compile(inputs);
    if (compilation.unit().isEmpty()) {
      return failed(options, compilation.log());
    }
    Executable executable =
        links ? new Executable(id, options, compilation.inputs(), compilation, null) : null;
    return new Build(
        Status.SUCCESS, product, options, compilation.log(), compilation.inputs(), executable);
  }

  private static Build onDevice(
      RealDevice device, String id, Product product, List<CompileRequest> inputs, String options) {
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
          new Executable(id, options, inputs, null, built));
    } catch (DeviceException e) {
      return failed(options, DeviceLog.located(String.valueOf(e.getMessage()), inputs));
    } finally {
      objects.forEach(DeviceProgram::close);
    }
  }
}
