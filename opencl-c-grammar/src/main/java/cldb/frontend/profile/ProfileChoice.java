package cldb.frontend.profile;

import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a run's options say about the device that the engine plays. They win over the profile of a
 * launch file or a recording.
 *
 * @param like the profile that {@code --like} names, or null
 * @param subGroupSize in place of the profile's
 */
public record ProfileChoice(@Nullable Profile like, OptionalInt subGroupSize, OptionalLong chaos) {
  public static final ProfileChoice NONE =
      new ProfileChoice(null, OptionalInt.empty(), OptionalLong.empty());

  /** Whether it asks for anything. Only the engine can give that. */
  public boolean isGiven() {
    return like != null || subGroupSize.isPresent() || chaos.isPresent();
  }

  /** The profile to play where it would be {@code otherwise} with no option. */
  public Profile over(Profile otherwise) {
    Profile played = like == null ? otherwise : like;
    if (subGroupSize.isPresent()) {
      played = played.withSubGroupSize(subGroupSize.getAsInt());
    }
    return chaos.isPresent() ? played.withChaos(chaos) : played;
  }
}
