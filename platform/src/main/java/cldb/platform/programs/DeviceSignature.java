package cldb.platform.programs;

import cldb.frontend.types.Type;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.programs.Parameter.ImageAccess;
import cldb.platform.programs.Parameter.Role;
import cldb.platform.programs.Parameter.Space;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.SubGroupQuery;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The signature of a kernel that a real device compiled, as that device describes it. */
final class DeviceSignature implements Signature {
  private static final int NUM_ARGS = 0x1191;
  private static final int ATTRIBUTES = 0x1195;
  private static final int ARG_ADDRESS_QUALIFIER = 0x1196;
  private static final int ARG_ACCESS_QUALIFIER = 0x1197;
  private static final int ARG_TYPE_NAME = 0x1198;
  private static final int ARG_TYPE_QUALIFIER = 0x1199;
  private static final int ARG_NAME = 0x119A;
  private static final int WORK_GROUP_SIZE = 0x11B0;
  private static final int COMPILE_WORK_GROUP_SIZE = 0x11B1;
  private static final int LOCAL_MEM_SIZE = 0x11B2;
  private static final int PREFERRED_MULTIPLE = 0x11B3;
  private static final int PRIVATE_MEM_SIZE = 0x11B4;

  private final String name;
  private final DeviceKernel kernel;
  private final Executable executable;
  private final List<Parameter> parameters;
  private final int[] acceptedSizes;
  private final long[] requiredGroupSize;
  private final long maxGroupSize;
  private final long localMemorySize;

  DeviceSignature(String name, DeviceKernel kernel, Executable executable) {
    this.name = name;
    this.kernel = kernel;
    this.executable = executable;
    parameters = parametersOf(kernel);
    acceptedSizes = new int[parameters.size()];
    Arrays.fill(acceptedSizes, -1);
    requiredGroupSize = requiredGroupSizeOf(kernel);
    maxGroupSize = Bytes.number(kernel.workGroupInfo(WORK_GROUP_SIZE));
    localMemorySize = Bytes.number(kernel.workGroupInfo(LOCAL_MEM_SIZE));
  }

  static List<Parameter> parametersOf(DeviceKernel kernel) {
    return IntStream.range(0, (int) Bytes.number(kernel.info(NUM_ARGS)))
        .mapToObj(index -> describe(kernel, index))
        .toList();
  }

  static long[] requiredGroupSizeOf(DeviceKernel kernel) {
    return Bytes.numbers(kernel.workGroupInfo(COMPILE_WORK_GROUP_SIZE));
  }

  private static Parameter describe(DeviceKernel kernel, int index) {
    String typeName = Bytes.string(kernel.argumentInfo(index, ARG_TYPE_NAME));
    Space space =
        Space.values()[
            (int) Bytes.number(kernel.argumentInfo(index, ARG_ADDRESS_QUALIFIER)) - Space.FIRST];
    ImageAccess access =
        ImageAccess.values()[
            (int) Bytes.number(kernel.argumentInfo(index, ARG_ACCESS_QUALIFIER))
                - ImageAccess.FIRST];
    Role role =
        switch (space) {
          case LOCAL -> Role.LOCAL_MEMORY;
          case GLOBAL, CONSTANT ->
              access == ImageAccess.NONE || typeName.endsWith("*") ? Role.BUFFER : Role.IMAGE;
          case PRIVATE -> typeName.equals("sampler_t") ? Role.SAMPLER : Role.VALUE;
        };
    return new Parameter(
        Bytes.string(kernel.argumentInfo(index, ARG_NAME)),
        typeName,
        space,
        role == Role.IMAGE ? access : ImageAccess.NONE,
        Bytes.number(kernel.argumentInfo(index, ARG_TYPE_QUALIFIER)),
        role,
        null);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Parameter> parameters() {
    return parameters;
  }

  @Override
  public String attributes() {
    return Bytes.string(kernel.info(ATTRIBUTES));
  }

  @Override
  public long[] requiredGroupSize() {
    return requiredGroupSize.clone();
  }

  @Override
  public long maxGroupSize() {
    return maxGroupSize;
  }

  @Override
  public long preferredGroupMultiple() {
    return Bytes.number(kernel.workGroupInfo(PREFERRED_MULTIPLE));
  }

  @Override
  public long localMemorySize() {
    return localMemorySize;
  }

  @Override
  public long privateMemorySize() {
    return Bytes.number(kernel.workGroupInfo(PRIVATE_MEM_SIZE));
  }

  @Override
  public long[] subGroupInfo(SubGroupQuery query, long[] input, int values) {
    return kernel.subGroupInfo(query.code(), input, values);
  }

  @Override
  public boolean needsUniformGroups() {
    return executable.needsUniformGroupsOnDevice;
  }

  @Override
  public boolean accepts(int index, byte[] value) {
    // Hosts set their arguments before every launch, and a device may be a process away.
    if (acceptedSizes[index] != value.length && !kernel.takesValueOf(index, value.length)) {
      return false;
    }
    acceptedSizes[index] = value.length;
    return true;
  }

  @Override
  public Parameter typed(int index) {
    return executable
        .engineKernel(name)
        .filter(compiled -> compiled.parameters().size() == parameters.size())
        .map(compiled -> EngineSignature.describe(compiled.parameters().get(index)))
        .orElse(parameters.get(index));
  }

  @Override
  public @Nullable Type typeIfCompiled(int index) {
    return executable.isCompiled() ? typed(index).type() : null;
  }
}
