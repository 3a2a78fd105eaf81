package cldb.platform.spec;

import java.util.Arrays;
import java.util.Optional;

/** The values of {@code cl_kernel_sub_group_info}. */
public enum SubGroupQuery {
  MAX_SUB_GROUP_SIZE_FOR_NDRANGE(0x2033, 3),
  SUB_GROUP_COUNT_FOR_NDRANGE(0x2034, 3),
  LOCAL_SIZE_FOR_SUB_GROUP_COUNT(0x11B8, 1),
  MAX_NUM_SUB_GROUPS(0x11B9, 0),
  COMPILE_NUM_SUB_GROUPS(0x11BA, 0),
  COMPILE_SUB_GROUP_SIZE_INTEL(0x410A, 0);

  private final int code;
  private final int inputs;

  SubGroupQuery(int code, int inputs) {
    this.code = code;
    this.inputs = inputs;
  }

  /** The query with this number. */
  public static Optional<SubGroupQuery> of(long code) {
    return Arrays.stream(values()).filter(query -> query.code == code).findFirst();
  }

  /** Its number. */
  public int code() {
    return code;
  }

  /** The most values of {@code size_t} that it takes. */
  public int inputs() {
    return inputs;
  }
}
