package cldb.cli;

import cldb.frontend.profile.Profile;
import cldb.frontend.profile.ProfileChoice;
import cldb.platform.launchfile.ProfileFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which device the engine plays. */
final class ProfileOptions {
  @Option(
      names = "--like",
      paramLabel = "PROFILE",
      description = "Play a device: nvidia, amd, intel, or a file from 'cldb devices --save'.")
  private @Nullable String like;

  private @Nullable ProfileChoice choice;
  private boolean noted;

  ProfileChoice choice() {
    if (choice == null) {
      choice = new ProfileChoice(like == null ? null : ProfileFile.choose(like, Path.of("")));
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

  boolean namesProfile() {
    return like != null;
  }
}
