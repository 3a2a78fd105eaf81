package cldb.platform.programs;

import cldb.engine.Kernel;
import cldb.engine.PlayedLimits;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.DeclaredType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import cldb.platform.programs.Parameter.ImageAccess;
import cldb.platform.programs.Parameter.Role;
import cldb.platform.programs.Parameter.Space;
import cldb.platform.spec.SubGroupQuery;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The signature of a kernel that cldb compiled. */
final class EngineSignature implements Signature {
  private final Kernel kernel;
  private final List<Parameter> parameters;
  private volatile long localMemorySize = -1;

  EngineSignature(Kernel kernel) {
    this.kernel = kernel;
    this.parameters = kernel.parameters().stream().map(EngineSignature::describe).toList();
  }

  static Parameter describe(Variable variable) {
    DeclaredType declared = variable.declared();
    Space space = Space.PRIVATE;
    ImageAccess access = ImageAccess.NONE;
    long qualifiers = 0;
    Role role = declared.type() == OpaqueType.SAMPLER ? Role.SAMPLER : Role.VALUE;
    if (declared.type() instanceof PointerType pointer) {
      space = Space.valueOf(pointer.space().name());
      role = space == Space.LOCAL ? Role.LOCAL_MEMORY : Role.BUFFER;
      qualifiers |=
          pointer.isConst() || pointer.space() == AddressSpace.CONSTANT ? Parameter.CONST : 0;
      qualifiers |= pointer.isVolatile() ? Parameter.VOLATILE : 0;
      qualifiers |= declared.isRestrict() ? Parameter.RESTRICT : 0;
    } else if (declared.type() instanceof ImageType image) {
      space = Space.GLOBAL;
      role = Role.IMAGE;
      access = ImageAccess.valueOf(image.access().name());
    }
    return new Parameter(
        variable.name(), declared.name(), space, access, qualifiers, role, declared.type());
  }

  @Override
  public String name() {
    return kernel.name();
  }

  @Override
  public List<Parameter> parameters() {
    return parameters;
  }

  @Override
  public String attributes() {
    return kernel.definition().attributes().text();
  }

  @Override
  public long[] requiredGroupSize() {
    List<Integer> sizes = kernel.definition().attributes().requiredWorkGroupSize();
    return sizes.isEmpty() ? new long[3] : new long[] {sizes.get(0), sizes.get(1), sizes.get(2)};
  }

  @Override
  public long maxGroupSize() {
    return PlayedLimits.reportedGroupSize(kernel);
  }

  @Override
  public long takenGroupSize() {
    return PlayedLimits.groupSize(kernel.program().profile(), kernel);
  }

  @Override
  public long preferredGroupMultiple() {
    return kernel.subGroupSize();
  }

  @Override
  public long localMemorySize() {
    if (localMemorySize < 0) {
      localMemorySize = kernel.localMemorySize();
    }
    return localMemorySize;
  }

  @Override
  public long privateMemorySize() {
    return kernel.privateMemorySize();
  }

  @Override
  public long[] subGroupInfo(SubGroupQuery query, long[] input, int values) {
    long width = kernel.subGroupSize();
    long items = Arrays.stream(input).reduce(1, (a, b) -> a * b);
    return switch (query) {
      case MAX_SUB_GROUP_SIZE_FOR_NDRANGE -> new long[] {Math.min(items, width)};
      case SUB_GROUP_COUNT_FOR_NDRANGE -> new long[] {Math.ceilDiv(items, width)};
      case MAX_NUM_SUB_GROUPS -> new long[] {Math.ceilDiv(maxGroupSize(), width)};
      case LOCAL_SIZE_FOR_SUB_GROUP_COUNT ->
          items >= 1 && items <= Math.ceilDiv(maxGroupSize(), width)
              ? Arrays.copyOf(new long[] {Math.min(items * width, maxGroupSize()), 1, 1}, values)
              : new long[values];
      case COMPILE_SUB_GROUP_SIZE_INTEL ->
          new long[] {kernel.definition().attributes().requiredSubGroupSize()};

      case COMPILE_NUM_SUB_GROUPS -> new long[] {0};
    };
  }

  @Override
  public boolean needsUniformGroups() {
    return kernel.program().unit().uniformWorkGroups();
  }

  @Override
  public boolean accepts(int index, byte[] value) {
    return kernel.parameters().get(index).type().size() == value.length;
  }

  @Override
  public Parameter typed(int index) {
    return parameters.get(index);
  }

  @Override
  public @Nullable Type typeIfCompiled(int index) {
    return parameters.get(index).type();
  }
}
