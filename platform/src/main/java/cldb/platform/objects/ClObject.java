package cldb.platform.objects;

import cldb.platform.executor.DeviceException;
import cldb.platform.spec.ErrorCode;
import cldb.platform.stack.HostStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object with a reference count. It lives while the host has references to it, or while another
 * object or a command holds it.
 */
public abstract sealed class ClObject
    permits ClContext, ClQueue, ClMemory, ClSampler, ClProgram, ClKernel, ClEvent {
  private final String kind;
  private final @Nullable ClObject parent;
  private final List<Runnable> destructors = new ArrayList<>(0);
  private String id;
  private long handle;
  private long createdBy;
  private String createdIn = "";
  private HostStack createdAt = HostStack.NONE;
  private int references;
  private int holds;
  private boolean destroyed;

  ClObject(String kind, @Nullable ClObject parent) {
    this.kind = kind;
    this.id = kind;
    this.parent = parent;
    if (parent != null) {
      parent.hold();
    }
  }

  /** Adds what describes the object to the user. It must not wait for anything. */
  public abstract void describe(Map<String, String> properties);

  /** Gives back what the object has allocated. */
  void destroy() {}

  /** What follows the number in the object's id. */
  String nickname() {
    return "";
  }

  /** The context that the object belongs to, or is. */
  public ClContext context() {
    return parent == null ? (ClContext) this : parent.context();
  }

  /** The word for objects like this one, such as {@code buffer}. */
  public final String kind() {
    return kind;
  }

  /** The object that this one was made from, and keeps alive. */
  public final @Nullable ClObject parent() {
    return parent;
  }

  /** What the host calls it, or 0 for the event of a command that the host did not ask for. */
  public final synchronized long handle() {
    return handle;
  }

  /** The number of the call that made it. */
  public final synchronized long createdBy() {
    return createdBy;
  }

  /** The name of that call. */
  public final synchronized String createdIn() {
    return createdIn;
  }

  /** Where the host made that call. */
  public final synchronized HostStack createdAt() {
    return createdAt;
  }

  /** The references that the host holds. */
  public final synchronized int references() {
    return references;
  }

  /** Whether nothing is left of it but its name. */
  public final synchronized boolean isDestroyed() {
    return destroyed;
  }

  /** Runs an action when the object has been destroyed, before those that were added earlier. */
  public final synchronized void whenDestroyed(Runnable destructor) {
    destructors.add(destructor);
  }

  final synchronized void publish(
      long address, long serial, String function, long call, HostStack stack) {
    handle = address;
    id = kind + "#" + serial + nickname();
    createdBy = call;
    createdIn = function;
    createdAt = stack;
    references = 1;
  }

  /** Counts one more reference of the host's. */
  public final synchronized void retain() {
    references++;
  }

  /** Counts one reference less, and returns false if the host had none. */
  public final boolean release() {
    synchronized (this) {
      if (references == 0) {
        return false;
      }
      references--;
      holds++;
    }
    letGo();
    return true;
  }

  final synchronized void hold() {
    if (destroyed) {
      throw ErrorCode.INVALID_OPERATION.because(
          id + " was released by another thread during the call");
    }
    holds++;
  }

  final void letGo() {
    List<Runnable> due;
    synchronized (this) {
      if (--holds > 0 || references > 0 || destroyed) {
        return;
      }
      destroyed = true;
      due = destructors.reversed();
    }
    try {
      destroyDespiteDevice();
      due.forEach(Runnable::run);
    } finally {
      if (parent != null) {
        parent.letGo();
      }
    }
  }

  private void destroyDespiteDevice() {
    try {
      destroy();
    } catch (DeviceException _) {
      // A device that is lost has nothing left to free, and its loss was reported with a command.
    }
  }

  /** Its id in traces and messages, such as {@code buffer#3}. */
  @Override
  public final synchronized String toString() {
    return id;
  }
}
