package cldb.cli;

import cldb.frontend.profile.Profile;
import cldb.frontend.source.ByteText;
import cldb.platform.device.Devices;
import cldb.platform.device.InstalledDevice;
import cldb.platform.device.OpenDevice;
import cldb.platform.files.AtomicFile;
import cldb.platform.files.FileErrors;
import cldb.platform.files.RunFiles;
import cldb.platform.launchfile.ProfileWriter;
import cldb.platform.profile.RealProfile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code cldb devices}: what {@code --device} can choose from, and their profiles. */
final class DevicesCommand implements Subcommand {
  private @Nullable String chosen;
  private @Nullable Path file;

  @Override
  public void declare(Syntax syntax) {
    syntax.value(
        "--device",
        "D",
        String.class,
        it -> chosen = it,
        "Only this device: an index, gpu, cpu, or part of its name.");
    syntax.value(
        "--save",
        "FILE",
        Path.class,
        it -> file = it,
        "Save the device's profile for --like. Without --device: the first GPU's.");
  }

  @Override
  public Integer call() {
    if (file != null) {
      Optional<String> refusal = new RunFiles().writes(file, "the profile");
      if (refusal.isPresent()) {
        throw CommandFailure.usage("--save " + refusal.get());
      }
      save(
          chosen == null
              ? Devices.preferred().orElseGet(() -> Devices.choose("0"))
              : Devices.choose(chosen),
          file);
      return ExitCode.CLEAN;
    }
    List<InstalledDevice> devices =
        chosen == null ? Devices.list() : List.of(Devices.choose(chosen));
    if (devices.isEmpty()) {
      System.err.println("cldb: " + Devices.NONE);
    }
    for (InstalledDevice device : devices) {
      System.out.println(device.label() + "\n   " + device.summary());
    }
    return ExitCode.CLEAN;
  }

  private static void save(InstalledDevice installed, Path file) {
    try (OpenDevice device = installed.open()) {
      Profile profile = RealProfile.of(device);
      AtomicFile.write(file, out -> out.write(ByteText.encode(ProfileWriter.text(profile))));
      StandardStreams.note("saved '" + device.name() + "'; play it with --like " + file);
    } catch (IOException e) {
      throw CommandFailure.usage("cannot write " + file + ": " + FileErrors.reason(e));
    }
  }
}
