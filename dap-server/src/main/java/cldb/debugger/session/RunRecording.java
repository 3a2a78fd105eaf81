package cldb.debugger.session;

import cldb.platform.executor.RealDevice;
import cldb.platform.host.HostExit;
import cldb.platform.recording.Manifest;
import cldb.platform.recording.Recorder;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The recording that a host's run under the debugger makes, if it makes one. */
final class RunRecording {
  private volatile Optional<Recorder> recorder = Optional.empty();

  /** A run that is started again leaves the recording of the last one alone. */
  void begin(Run run, @Nullable RealDevice device) {
    Recorder.Request request = run.settings().record();
    if (request != null) {
      var manifest = new Manifest(device == null ? null : device.name());
      Recorder started = Recorder.start(request.inFreeFolder(), manifest, run.workspace()::note);
      run.runner().log().listen(started);
      run.workspace().note("recording into " + started.folder());
      recorder = Optional.of(started);
    }
  }

  Optional<Path> folder() {
    return recorder.map(Recorder::folder);
  }

  void launchWasAltered() {
    recorder.ifPresent(Recorder::launchWasAltered);
  }

  void finish(int exitCode) {
    recorder.ifPresent(started -> started.finish(new HostExit(exitCode, true).crash()));
  }

  void discard() {
    recorder.ifPresent(Recorder::discard);
  }
}
