package cldb.platform.device;

import cldb.frontend.source.ByteText;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.executor.DeviceProgram;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_program;

/**
 * A program that the device's own compiler has accepted. JOCL passes only UTF-8, so other bytes go
 * as escapes.
 */
record JoclProgram(JoclDevice device, cl_program id) implements DeviceProgram {
  static JoclProgram build(JoclDevice device, String source, String options) {
    JoclProgram program = fromSource(device, source);
    return program.accepted(
        CL.clBuildProgram(program.id, 1, ids(device), ByteText.escaped(options), null, null));
  }

  static JoclProgram compile(
      JoclDevice device, String source, String options, Map<String, String> headers) {
    var texts = new ArrayList<JoclProgram>();
    try {
      headers.values().forEach(text -> texts.add(fromSource(device, text)));
      JoclProgram program = fromSource(device, source);
      return program.accepted(
          CL.clCompileProgram(
              program.id,
              1,
              ids(device),
              ByteText.escaped(options),
              texts.size(),
              texts.isEmpty() ? null : handles(texts),
              texts.isEmpty() ? null : headers.keySet().toArray(String[]::new),
              null,
              null));
    } finally {
      texts.forEach(JoclProgram::close);
    }
  }

  static JoclProgram link(JoclDevice device, List<DeviceProgram> inputs, String options) {
    int[] status = new int[1];
    cl_program linked =
        CL.clLinkProgram(
            device.context(),
            1,
            ids(device),
            options,
            inputs.size(),
            handles(inputs),
            null,
            null,
            status);
    if (linked == null) {
      device.installed().check(status[0], "link the program");
    }
    return new JoclProgram(device, linked).accepted(status[0]);
  }

  @Override
  public String log() {
    cl_device_id target = device.installed().id();
    Info log =
        (size, value, returned) ->
            CL.clGetProgramBuildInfo(id, target, CL.CL_PROGRAM_BUILD_LOG, size, value, returned);
    return log.text();
  }

  @Override
  public List<String> kernelNames() {
    Info names =
        (size, value, returned) ->
            CL.clGetProgramInfo(id, CL.CL_PROGRAM_KERNEL_NAMES, size, value, returned);
    return Arrays.stream(names.text().split(";")).filter(name -> !name.isEmpty()).toList();
  }

  @Override
  public DeviceKernel kernel(String name) {
    return new JoclKernel(
        device,
        name,
        device
            .installed()
            .create("make kernel '" + name + "'", status -> CL.clCreateKernel(id, name, status)));
  }

  @Override
  public void close() {
    CL.clReleaseProgram(id);
  }

  private JoclProgram accepted(int status) {
    if (status == CL.CL_SUCCESS) {
      return this;
    }
    String log = log();
    close();
    throw new DeviceException(status, log.isEmpty() ? CL.stringFor_errorCode(status) : log);
  }

  private static JoclProgram fromSource(JoclDevice device, String source) {
    // Some drivers refuse an empty string, which is a valid program.
    String[] text = {source.isEmpty() ? "\n" : ByteText.escaped(source)};
    return new JoclProgram(
        device,
        device
            .installed()
            .create(
                "take the source",
                status -> CL.clCreateProgramWithSource(device.context(), 1, text, null, status)));
  }

  private static cl_program[] handles(List<? extends DeviceProgram> programs) {
    return programs.stream().map(program -> ((JoclProgram) program).id).toArray(cl_program[]::new);
  }

  private static cl_device_id[] ids(JoclDevice device) {
    return new cl_device_id[] {device.installed().id()};
  }
}
