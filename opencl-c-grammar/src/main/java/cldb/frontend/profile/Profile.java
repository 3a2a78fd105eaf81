package cldb.frontend.profile;

import java.util.OptionalLong;

/**
 * The device that the engine plays.
 *
 * @param name what {@code --like} calls it, or a real device's own name
 * @param subGroupSize the work-items in a full sub-group, which is a warp or a wavefront
 * @param lockstep whether the work-items of a sub-group take each step together
 * @param chaos the seed that decides what OpenCL leaves open. It belongs to a run, not to a device.
 */
public record Profile(
    String name,
    int subGroupSize,
    boolean lockstep,
    Dialect dialect,
    Answers answers,
    OptionalLong chaos) {
  /** The largest sub-group that the engine runs. */
  public static final int MAX_SUB_GROUP_SIZE = 128;

  /** cldb's own device, which has all that the engine can run and favours no vendor. */
  public static final Profile OWN = new Profile("cldb", 32, false, Dialect.OWN, Answers.NONE);

  public Profile(
      String name, int subGroupSize, boolean lockstep, Dialect dialect, Answers answers) {
    this(name, subGroupSize, lockstep, dialect, answers, OptionalLong.empty());
  }

  public Profile withChaos(OptionalLong seed) {
    return new Profile(name, subGroupSize, lockstep, dialect, answers, seed);
  }

  Profile withSubGroupSize(int size) {
    return new Profile(name, size, lockstep, dialect, answers, chaos);
  }

  public Profile withDialect(Dialect other) {
    return new Profile(name, subGroupSize, lockstep, other, answers, chaos);
  }
}
