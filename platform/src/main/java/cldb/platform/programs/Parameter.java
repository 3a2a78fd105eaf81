package cldb.platform.programs;

import cldb.frontend.types.Type;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A kernel's parameter, as {@code clGetKernelArgInfo} describes it.
 *
 * @param typeName with no qualifiers, as in {@code float4*}
 * @param qualifiers the bits of {@code cl_kernel_arg_type_qualifier}
 * @param type known when cldb compiled the kernel
 */
public record Parameter(
    String name,
    String typeName,
    Space space,
    ImageAccess access,
    long qualifiers,
    Role role,
    @Nullable Type type) {
  static final long CONST = 1;
  static final long RESTRICT = 2;
  static final long VOLATILE = 4;

  /** In the order of {@code CL_KERNEL_ARG_ADDRESS_GLOBAL} and on. */
  public enum Space {
    GLOBAL,
    LOCAL,
    CONSTANT,
    PRIVATE;

    /** The number of the first. */
    public static final int FIRST = 0x119B;
  }

  /** In the order of {@code CL_KERNEL_ARG_ACCESS_READ_ONLY} and on. */
  public enum ImageAccess {
    READ_ONLY,
    WRITE_ONLY,
    READ_WRITE,
    NONE;

    /** The number of the first. */
    public static final int FIRST = 0x11A0;
  }

  /** What the host must give it. */
  public enum Role {
    VALUE,
    BUFFER,
    LOCAL_MEMORY,
    IMAGE,
    SAMPLER
  }

  /** Whether the kernel's text lets it write to the memory behind it. */
  public boolean mayWrite() {
    return space != Space.CONSTANT && access != ImageAccess.READ_ONLY;
  }

  /** Whether it points to what is const. */
  public boolean isConst() {
    return (qualifiers & CONST) != 0;
  }

  /** As it was declared, such as {@code __global float *out}. */
  public String declaration() {
    if (!typeName.endsWith("*")) {
      return typeName + " " + name;
    }
    boolean constant = isConst() && space != Space.CONSTANT;
    return "__"
        + space.name().toLowerCase(Locale.ROOT)
        + (constant ? " const " : " ")
        + typeName.substring(0, typeName.length() - 1)
        + " *"
        + name;
  }
}
