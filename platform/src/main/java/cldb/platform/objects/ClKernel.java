package cldb.platform.objects;

import cldb.platform.programs.Executable;
import cldb.platform.programs.Signature;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code cl_kernel}, with the arguments that have been set. */
public final class ClKernel extends ClObject {
  final Executable executable;

  private final ClProgram program;
  private final Signature signature;
  private final @Nullable KernelArgument[] arguments;

  private volatile long[] svmPointers = {};

  /** A kernel of a program's executable, with no arguments yet. */
  public ClKernel(ClProgram program, Executable executable, Signature signature) {
    super("kernel", program);
    this.program = program;
    this.executable = executable;
    this.signature = signature;
    this.arguments = new KernelArgument[signature.parameters().size()];
    program.kernels.incrementAndGet();
  }

  /** Another kernel object with the same arguments. */
  public ClKernel copy() {
    ClKernel copy = new ClKernel(program, executable, signature);
    arguments().toArray(copy.arguments);
    copy.svmPointers = svmPointers;
    return copy;
  }

  /** Its program. */
  public ClProgram program() {
    return program;
  }

  /** Its name, parameters and limits. */
  public Signature signature() {
    return signature;
  }

  /** Sets an argument that has been checked. */
  public synchronized void set(int index, KernelArgument argument) {
    arguments[index] = argument;
  }

  /** The arguments now, with null for those that were never set. */
  public synchronized List<@Nullable KernelArgument> arguments() {
    return Arrays.asList(arguments.clone());
  }

  /** Names the shared virtual memory that it reaches through stored pointers. */
  public void setSvmPointers(long[] addresses) {
    svmPointers = addresses.clone();
  }

  /** What {@link #setSvmPointers} was last given. */
  public long[] svmPointers() {
    return svmPointers.clone();
  }

  /** The bytes of local memory that a group needs with these arguments. */
  public long localMemorySize() {
    long size = signature.localMemorySize();
    for (KernelArgument argument : arguments()) {
      size += argument instanceof KernelArgument.Local local ? local.size() : 0;
    }
    return size;
  }

  /** Names a parameter in a message. */
  public String spell(int index) {
    return "argument "
        + index
        + " of kernel '"
        + signature.name()
        + "', '"
        + signature.parameters().get(index).declaration()
        + "',";
  }

  @Override
  String nickname() {
    return "(" + signature.name() + ")";
  }

  @Override
  void destroy() {
    program.kernels.decrementAndGet();
  }

  @Override
  public void describe(Map<String, String> description) {
    List<@Nullable KernelArgument> now = arguments();
    for (int i = 0; i < now.size(); i++) {
      KernelArgument argument = now.get(i);
      description.put(
          signature.parameters().get(i).declaration(),
          argument == null ? "(not set)" : argument.text());
    }
  }
}
