package cldb.platform.log;

import cldb.platform.stack.HostStack;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The API call that asked for a command.
 *
 * @param call its name, such as {@code clEnqueueWriteBuffer}
 * @param number its number in the trace, which also stands for its event; 0 if there was no call
 * @param queued null unless the command went through a queue
 * @param stack the host's frames at the call
 */
public record Origin(String call, long number, @Nullable Queued queued, HostStack stack) {
  /** Of a lone kernel's launch and buffers. */
  public static final Origin LAUNCH_FILE = new Origin("the launch file", 0, null, HostStack.NONE);

  /** Of a release, which comes when the last of the host and its commands lets go. */
  public static final Origin LAST_RELEASE =
      new Origin("clReleaseMemObject", 0, null, HostStack.NONE);

  /**
   * How a command was enqueued.
   *
   * @param queue the queue's name, such as {@code queue#1}
   * @param waitList the numbers of the calls that made the events which it waits for
   * @param blocking whether the call waits for the command
   */
  public record Queued(String queue, boolean inOrder, List<Long> waitList, boolean blocking) {}
}
