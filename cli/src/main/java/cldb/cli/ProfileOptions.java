package cldb.cli;

import cldb.frontend.profile.Profile;
import cldb.frontend.profile.ProfileChoice;
import cldb.platform.launchfile.ProfileFile;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The options that say which device the engine plays. */
final class ProfileOptions {
  private @Nullable String like;
  private @Nullable Integer subGroupSize;
  private @Nullable Long chaos;

  void declare(Syntax syntax) {
    syntax.value(
        "--like",
        "PROFILE",
        String.class,
        it -> like = it,
        "Play a device: nvidia, amd, intel, or a file from 'cldb devices --save'.");
    syntax.value(
        "--sub-group-size",
        "N",
        Integer.class,
        it -> subGroupSize = it,
        "The work-items in a sub-group, from 1 to 128 (default: 32, or the profile's).");
    syntax.value(
        "--chaos",
        "SEED",
        Long.class,
        it -> chaos = it,
        "Let a number decide the order of groups, work-items and commands, and what new memory holds.");
  }

  private @Nullable ProfileChoice choice;
  private boolean noted;

  ProfileChoice choice() {
    if (choice == null) {
      if (subGroupSize != null && (subGroupSize < 1 || subGroupSize > Profile.MAX_SUB_GROUP_SIZE)) {
        throw CommandFailure.usage(
            "--sub-group-size must be from 1 to " + Profile.MAX_SUB_GROUP_SIZE);
      }
      choice =
          new ProfileChoice(
              like == null ? null : ProfileFile.choose(like, Path.of("")),
              subGroupSize == null ? OptionalInt.empty() : OptionalInt.of(subGroupSize),
              chaos == null ? OptionalLong.empty() : OptionalLong.of(chaos));
    }
    return choice;
  }

  /** Says, once, what the engine cannot run of the profile. */
  void noteLeftOut() {
    if (!noted) {
      noted = true;
      ProfileFile.leftOut(choice().over(Profile.OWN)).ifPresent(StandardStreams::note);
    }
  }

  Optional<Path> file() {
    return Optional.ofNullable(like).map(File::new).filter(File::isFile).map(File::toPath);
  }

  boolean namesProfile() {
    return like != null;
  }
}
