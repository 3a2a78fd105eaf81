package cldb.frontend.profile;

import org.jspecify.annotations.Nullable;

/**
 * What a run's options say about the device that the engine plays. They win over the profile of a
 * launch file or a recording.
 *
 * @param like the profile that {@code --like} names, or null
 */
public record ProfileChoice(@Nullable Profile like) {
  public static final ProfileChoice NONE = new ProfileChoice(null);

  /** The profile to play where it would be {@code otherwise} with no option. */
  public Profile over(Profile otherwise) {
    return like == null ? otherwise : like;
  }
}
