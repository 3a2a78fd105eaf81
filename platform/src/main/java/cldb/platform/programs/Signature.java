package cldb.platform.programs;

import cldb.frontend.types.Type;
import cldb.platform.spec.SubGroupQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a host can ask about a kernel, from whichever compiler built it. */
public sealed interface Signature permits EngineSignature, DeviceSignature {
  /** The kernel's name. */
  String name();

  /** Its parameters, in order. */
  List<Parameter> parameters();

  /** Its attributes as text. */
  String attributes();

  /** The three sizes of {@code reqd_work_group_size}, which are 0 without it. */
  long[] requiredGroupSize();

  /** The most work-items that a group may have. */
  long maxGroupSize();

  /** The same, as far as it is known that the device takes more than it says. */
  default long takenGroupSize() {
    return maxGroupSize();
  }

  /** The multiple that suits group sizes best. */
  long preferredGroupMultiple();

  /** The bytes of local memory that it declares, not counting its arguments. */
  long localMemorySize();

  /** The bytes of private memory of one work-item. */
  long privateMemorySize();

  /** The answer to a question about its sub-groups, which has so many values. */
  long[] subGroupInfo(SubGroupQuery query, long[] input, int values);

  /** Whether the local size is known to have to divide the global size. */
  boolean needsUniformGroups();

  /** Whether a value of this size fits a parameter that takes a value. */
  boolean accepts(int index, byte[] value);

  /** A parameter with its type, if cldb can tell it. This may compile the program. */
  Parameter typed(int index);

  /** A parameter's type, if cldb has compiled the program already. */
  @Nullable Type typeIfCompiled(int index);
}
