package cldb.platform.api;

import cldb.frontend.source.Spelling;
import cldb.platform.capabilities.DeviceQuery;
import cldb.platform.objects.ClKernel;
import cldb.platform.objects.ClProgram;
import cldb.platform.programs.Executable;
import cldb.platform.programs.Signature;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.SubGroupQuery;
import cldb.platform.spec.Words;
import java.util.Arrays;
import java.util.List;

/** The calls that make kernels and ask about them. */
final class KernelCalls {
  private static final int MAX_NAMED_KERNELS = 8;

  private enum Info {
    FUNCTION_NAME,
    NUM_ARGS,
    REFERENCE_COUNT,
    CONTEXT,
    PROGRAM,
    ATTRIBUTES
  }

  private enum GroupInfo {
    WORK_GROUP_SIZE,
    COMPILE_WORK_GROUP_SIZE,
    LOCAL_MEM_SIZE,
    PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
    PRIVATE_MEM_SIZE
  }

  private static final Codes<Info> INFO = Codes.of("CL_KERNEL_", 0x1190, Info.values());
  private static final Codes<GroupInfo> GROUP_INFO =
      Codes.of("CL_KERNEL_", 0x11B0, GroupInfo.values());

  /** The one query of {@code cl_intel_required_subgroup_size} here. The engine spills nothing. */
  private static final int SPILL_MEM_SIZE_INTEL = 0x4109;

  private KernelCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        34,
        "clCreateKernel(handle program, text kernel_name, pointer errcode_ret)",
        KernelCalls::create);
    table.add(
        35,
        """
        clCreateKernelsInProgram(handle program, uint num_kernels, pointer kernels,
            pointer num_kernels_ret)
        """,
        KernelCalls::createAll);
    table.add(
        137,
        "clCloneKernel(handle source_kernel, pointer errcode_ret)",
        call ->
            call.returns(
                call.object("source_kernel", ClKernel.class, ErrorCode.INVALID_KERNEL).copy()));
    table.add(39, "clGetKernelInfo(handle kernel, QUERY)", KernelCalls::info);
    table.add(
        40,
        "clGetKernelWorkGroupInfo(handle kernel, handle device, QUERY)",
        KernelCalls::groupInfo);
    table.add(
        136,
        """
        clGetKernelSubGroupInfoKHR(handle kernel, handle device, name param_name,
            size input_value_size, pointer input_value, size param_value_size,
            pointer param_value, pointer param_value_size_ret)
        """,
        KernelCalls::subGroupInfo);
    table.add(
        142,
        """
        clGetKernelSubGroupInfo(handle kernel, handle device, name param_name,
            size input_value_size, pointer input_value, size param_value_size,
            pointer param_value, pointer param_value_size_ret)
        """,
        KernelCalls::subGroupInfo);
  }

  private static void create(Call call) {
    ClProgram program = call.program();
    Executable executable = program.executable();
    String name = call.textAt(call.nonNull("kernel_name"));
    List<String> names = executable.kernelNames();
    if (!names.contains(name)) {
      String hint = Spelling.suggestion(name, names);
      if (hint.isEmpty() && name.startsWith("_")) {
        // Bindings such as PyOpenCL try their own private attributes as names of kernels.
        throw ErrorCode.INVALID_KERNEL_NAME.quietly();
      }
      String others =
          names.isEmpty() || names.size() > MAX_NAMED_KERNELS
              ? ""
              : "; it has " + String.join(", ", names);
      throw ErrorCode.INVALID_KERNEL_NAME.because(
          program + " has no kernel '" + name + "'" + (hint.isEmpty() ? others : hint));
    }
    call.returns(new ClKernel(program, executable, executable.signature(name)));
  }

  private static void createAll(Call call) {
    ClProgram program = call.program();
    Executable executable = program.executable();
    List<String> names = executable.kernelNames();
    if (call.get("kernels") != 0) {
      if (call.get("num_kernels") < names.size()) {
        throw ErrorCode.INVALID_VALUE.because(
            "num_kernels is "
                + call.get("num_kernels")
                + ", but "
                + program
                + " has "
                + Words.count(names.size(), "kernel"));
      }
      long[] handles = new long[names.size()];
      Arrays.setAll(
          handles,
          i ->
              call.client.handles.publish(
                  new ClKernel(program, executable, executable.signature(names.get(i))),
                  call.function.name,
                  call.number));
      call.output("kernels", call.words(handles));
    }
    call.output("num_kernels_ret", Bytes.ints(names.size()));
  }

  private static void info(Call call) {
    ClKernel kernel = call.kernel();
    Signature signature = kernel.signature();
    call.answer(
        switch (INFO.asked(call)) {
          case FUNCTION_NAME -> Bytes.text(signature.name());
          case NUM_ARGS -> Bytes.ints(signature.parameters().size());
          case REFERENCE_COUNT -> ReferenceCalls.count(kernel);
          case CONTEXT -> call.words(kernel.context().handle());
          case PROGRAM -> call.words(kernel.program().handle());
          case ATTRIBUTES -> Bytes.text(signature.attributes());
        });
  }

  private static ClKernel kernelOnDevice(Call call) {
    ClKernel kernel = call.kernel();
    if (call.get("device") != 0) {
      PlatformCalls.requireDevice(call);
    }
    return kernel;
  }

  private static void groupInfo(Call call) {
    ClKernel kernel = kernelOnDevice(call);
    Signature signature = kernel.signature();
    if (call.get("param_name") == SPILL_MEM_SIZE_INTEL
        && call.client.platform.device.real() == null) {
      call.answer(Bytes.longs(0));
      return;
    }
    call.answer(
        switch (GROUP_INFO.asked(call)) {
          case WORK_GROUP_SIZE -> call.words(signature.maxGroupSize());
          case COMPILE_WORK_GROUP_SIZE -> call.words(signature.requiredGroupSize());
          case LOCAL_MEM_SIZE -> Bytes.longs(kernel.localMemorySize());
          case PREFERRED_WORK_GROUP_SIZE_MULTIPLE -> call.words(signature.preferredGroupMultiple());
          case PRIVATE_MEM_SIZE -> Bytes.longs(signature.privateMemorySize());
        });
  }

  private static void subGroupInfo(Call call) {
    Signature signature = kernelOnDevice(call).signature();
    if (call.deviceInfo().limit(DeviceQuery.MAX_NUM_SUB_GROUPS) == 0) {
      throw ErrorCode.INVALID_OPERATION.quietly();
    }
    SubGroupQuery query =
        SubGroupQuery.of(call.get("param_name")).orElseThrow(ErrorCode.INVALID_VALUE::quietly);
    call.show("param_name", () -> "CL_KERNEL_" + query);
    long size = query.inputs() == 0 ? 0 : call.get("input_value_size");
    if (query.inputs() > 0
        && (size <= 0
            || size / call.wordBytes() > query.inputs()
            || size % call.wordBytes() != 0)) {
      throw ErrorCode.INVALID_VALUE.because(
          "input_value_size is "
              + Words.bytes(size)
              + ", but this query takes up to "
              + query.inputs()
              + " of size_t");
    }
    int values =
        query == SubGroupQuery.LOCAL_SIZE_FOR_SUB_GROUP_COUNT
            ? Math.clamp(call.get("param_value_size") / call.wordBytes(), 1, 3)
            : 1;
    call.answer(
        call.words(
            signature.subGroupInfo(
                query, call.longs("input_value", size / call.wordBytes()), values)));
  }
}
