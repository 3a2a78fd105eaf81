package cldb.platform.launchfile;

import cldb.engine.Launch;
import java.util.List;

/** A launch with buffers of its own, so that running it changes nothing else. */
public interface FilledLaunch extends AutoCloseable {
  /** Returns what the engine runs. */
  Launch launch();

  /** Returns the buffers and images, in the order of the parameters. */
  List<LoneLaunch.Memory> memories();

  @Override
  void close();
}
