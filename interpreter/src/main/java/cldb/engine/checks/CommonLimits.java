package cldb.engine.checks;

/** The least that the three vendors' profiles state, each with the profile that states it. */
public enum CommonLimits {
  GROUP_SIZE("CL_DEVICE_MAX_WORK_GROUP_SIZE", 256, "amd", "the work-group has %d work-items"),
  GROUP_DEPTH("CL_DEVICE_MAX_WORK_ITEM_SIZES", 64, "nvidia", "the local size in dimension 2 is %d"),
  LOCAL_MEMORY(
      "CL_DEVICE_LOCAL_MEM_SIZE", 49152, "nvidia", "the kernel has %d bytes of local memory"),
  CONSTANT_BUFFER(
      "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", 65536, "nvidia", "a constant argument has %d bytes"),
  CONSTANT_ARGUMENTS(
      "CL_DEVICE_MAX_CONSTANT_ARGS", 8, "amd", "the kernel has %d constant arguments"),
  PARAMETER_BYTES(
      "CL_DEVICE_MAX_PARAMETER_SIZE", 1024, "amd", "the kernel's arguments have %d bytes");

  public final String query;
  public final long limit;
  public final String profile;
  private final String finding;

  CommonLimits(String query, long limit, String profile, String finding) {
    this.query = query;
    this.limit = limit;
    this.profile = profile;
    this.finding = finding;
  }

  String excess(long size) {
    return finding.formatted(size) + ", but " + query + " is " + limit + " under --like " + profile;
  }
}
