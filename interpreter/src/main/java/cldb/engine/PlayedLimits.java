package cldb.engine;

import cldb.frontend.profile.Profile;
import java.util.List;

/** The limits of the device that is played: its profile's, or else the {@link StatedLimits}. */
public final class PlayedLimits {
  public static final String GROUP_SIZE = "CL_DEVICE_MAX_WORK_GROUP_SIZE";
  public static final String REQUIRED_GROUP_SIZE = "CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD";
  public static final String KERNEL_GROUP_SIZE = "CL_KERNEL_WORK_GROUP_SIZE";
  public static final String ITEM_SIZES = "CL_DEVICE_MAX_WORK_ITEM_SIZES";
  public static final String LOCAL_MEMORY = "CL_DEVICE_LOCAL_MEM_SIZE";

  private PlayedLimits() {}

  /** Work-items in a work-group. */
  private static long groupSize(Profile profile) {
    return profile.answers().number(GROUP_SIZE, StatedLimits.GROUP_SIZE);
  }

  /** The same for one kernel. AMD's devices give more to a kernel that requires its size. */
  public static long groupSize(Profile profile, Kernel kernel) {
    return kernel.definition().attributes().requiredWorkGroupSize().isEmpty()
        ? groupSize(profile)
        : profile.answers().number(REQUIRED_GROUP_SIZE, groupSize(profile));
  }

  /** What a kernel tells its host. NVIDIA's say less than they take. */
  public static long reportedGroupSize(Kernel kernel) {
    Profile profile = kernel.program().profile();
    long taken = groupSize(profile, kernel);
    return Math.min(taken, profile.answers().number(KERNEL_GROUP_SIZE, taken));
  }

  /** Work-items along one dimension of a work-group. */
  public static long localSize(Profile profile, int dimension) {
    List<Long> sizes = profile.answers().numbers().get(ITEM_SIZES);
    return sizes == null ? groupSize(profile) : sizes.get(dimension);
  }

  /** Bytes of a work-group's local memory. */
  public static long localMemory(Profile profile) {
    return profile.answers().number(LOCAL_MEMORY, StatedLimits.LOCAL_MEMORY);
  }
}
