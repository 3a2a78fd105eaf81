package cldb.platform.spec;

import java.util.List;

/** The bits of {@code cl_mem_flags}. */
public final class MemoryFlags {
  public static final long READ_WRITE = 1;
  public static final long WRITE_ONLY = 1 << 1;
  public static final long READ_ONLY = 1 << 2;
  public static final long USE_HOST_PTR = 1 << 3;
  public static final long ALLOC_HOST_PTR = 1 << 4;
  public static final long COPY_HOST_PTR = 1 << 5;
  public static final long HOST_WRITE_ONLY = 1 << 7;
  public static final long HOST_READ_ONLY = 1 << 8;
  public static final long HOST_NO_ACCESS = 1 << 9;
  public static final long SVM_FINE_GRAIN_BUFFER = 1 << 10;
  public static final long SVM_ATOMICS = 1 << 11;
  public static final long KERNEL_READ_AND_WRITE = 1 << 12;

  public static final long KERNEL_ACCESS = READ_WRITE | WRITE_ONLY | READ_ONLY;
  public static final long HOST_POINTER = USE_HOST_PTR | ALLOC_HOST_PTR | COPY_HOST_PTR;
  public static final long HOST_ACCESS = HOST_WRITE_ONLY | HOST_READ_ONLY | HOST_NO_ACCESS;

  public static final long SVM_ONLY = SVM_FINE_GRAIN_BUFFER | SVM_ATOMICS;

  public static final Flags NAMES =
      new Flags(
          "CL_MEM_",
          List.of(
              "READ_WRITE",
              "WRITE_ONLY",
              "READ_ONLY",
              "USE_HOST_PTR",
              "ALLOC_HOST_PTR",
              "COPY_HOST_PTR",
              "",
              "HOST_WRITE_ONLY",
              "HOST_READ_ONLY",
              "HOST_NO_ACCESS",
              "SVM_FINE_GRAIN_BUFFER",
              "SVM_ATOMICS",
              "KERNEL_READ_AND_WRITE"));

  private MemoryFlags() {}
}
