package cldb.platform.recording;

import cldb.platform.log.LoggedCommand;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Tells the user where a replay is not what happened: each kind of remark at its first launch. */
final class ReplayNotes {
  private final Recording recording;
  private final ReplayListener listener;
  private final Set<String> told = new HashSet<>();

  ReplayNotes(Recording recording, ReplayListener listener) {
    this.recording = recording;
    this.listener = listener;
  }

  void engineStandsIn(LoggedCommand.Launch launch) {
    once(
        "device",
        "launch %d is the first that ran on %s; the engine's replay stands in for what happened inside such launches"
            .formatted(launch.number(), device()));
  }

  void notRun(LoggedCommand.Launch launch) {
    if (told.add("kernel " + launch.kernelName())) {
      listener.note(
          "the engine cannot run kernel '%s' as launch %d has it, so its recorded outputs are used, unchecked"
              .formatted(launch.kernelName(), launch.number()));
    }
  }

  void corrected(LoggedCommand.Launch launch) {
    once(
        "corrected",
        "launch %d is the first whose results differ here from the recorded ones%s; the replay goes on from the recorded ones"
            .formatted(launch.number(), of(launch)));
  }

  void unfinished(LoggedCommand.Launch launch) {
    once(
        "unfinished",
        "launch %d failed or was given up in the recorded run".formatted(launch.number()));
  }

  void parted(LoggedCommand.Launch launch) {
    once(
        "parted",
        "the results of launch %d differ here from the recorded ones%s, of which there is only a digest; from here on the engine's stand in for them"
            .formatted(launch.number(), of(launch)));
  }

  void endsEarly(long launch) {
    once(
        "end",
        "the recording %s ends early, %s: cldb was killed or could not write it, or is still writing"
            .formatted(
                recording.folder(),
                launch == 0 ? "before the first launch" : "with launch " + launch));
  }

  void hostCrashed(String cause) {
    once("end", "the recording ends where %s".formatted(cause));
  }

  private String of(LoggedCommand.Launch launch) {
    return launch.side() == LoggedCommand.Side.DEVICE ? " of " + device() : "";
  }

  private String device() {
    return "'" + Objects.requireNonNullElse(recording.manifest().device(), "a device") + "'";
  }

  private void once(String kind, String message) {
    if (told.add(kind)) {
      listener.note(message);
    }
  }
}
