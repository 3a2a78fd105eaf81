package cldb.engine.replay;

import cldb.engine.run.Wave;
import org.jspecify.annotations.Nullable;

/** How far a move has come, for other threads to report. */
final class Progress {
  private volatile long noted;
  private volatile @Nullable Wave followed;

  void note(long groupsDone) {
    noted = groupsDone;
  }

  /** Has a run answer while it lasts; null ends that. */
  void follow(@Nullable Wave run) {
    followed = run;
  }

  long groupsDone() {
    Wave run = followed;
    return run == null ? noted : run.groupsDone();
  }
}
