package cldb.platform.objects;

import cldb.engine.memory.Buffer;
import cldb.engine.memory.Garbage;
import cldb.platform.executor.DeviceImageShape;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.RealDevice;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.log.Origin;
import cldb.platform.log.RunLog;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a buffer and its sub-buffers, or of an image. They may have a copy in the engine and
 * one on a real device; each is made when it is first needed, and brought up to date only then.
 */
final class Storage implements LoggedMemory {
  private final long size;
  private final @Nullable RealDevice device;
  private final @Nullable DeviceImageShape image;
  private final OptionalLong garbage;
  private final long svmAddress;
  private final Object identity = new Object();
  private @Nullable Buffer onEngine;
  private @Nullable DeviceMemory onDevice;
  private volatile boolean engineIsCurrent = true;
  private volatile boolean deviceIsCurrent = true;
  private volatile String name = "";
  private volatile @Nullable RunLog log;

  Storage(
      long size,
      @Nullable RealDevice device,
      @Nullable DeviceImageShape image,
      OptionalLong garbage,
      long svmAddress) {
    this.svmAddress = svmAddress;
    this.garbage = garbage;
    this.size = size;
    this.device = device;
    this.image = image;
    if (device == null) {
      onEngine = Buffer.allocate(size, identity);
      Garbage.fill(onEngine.segment(), garbage);
    }
  }

  @Override
  public OptionalLong garbage() {
    return garbage;
  }

  @Override
  public long svmAddress() {
    return svmAddress;
  }

  @Override
  public String name() {
    return name;
  }

  /** Enters the log, under the id that its object got when it was published. */
  void logAs(String id, RunLog commands, Origin creation) {
    name = id;
    log = commands;
    commands.note(creation, new LoggedCommand.Create(this));
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public boolean isCurrentOnEngine() {
    return engineIsCurrent;
  }

  @Override
  public Buffer onEngine() {
    return forEngine(false);
  }

  @Override
  public Buffer standIn() {
    return Buffer.allocate(size, identity);
  }

  @Override
  public synchronized MemorySegment toRead(long offset, long length) {
    if (!engineIsCurrent) {
      boolean whole = image != null || length == size;
      long start = whole ? 0 : offset;
      deviceCopy().read(start, engineCopy().segment().asSlice(start, whole ? size : length));
      engineIsCurrent = whole;
    }
    return engineCopy().segment();
  }

  /**
   * The engine's copy, for a range that is overwritten whole and then passed to {@link #written}.
   */
  synchronized MemorySegment toOverwrite(long length) {
    return image != null && length < size ? toRead(0, size) : engineCopy().segment();
  }

  /** Changes the engine's copy under this object's lock, once no launch can undo that. */
  void transfer(Runnable change) {
    engineCopy()
        .transfer(
            () -> {
              synchronized (this) {
                change.run();
              }
            });
  }

  synchronized void written(long offset, long length) {
    if (deviceIsCurrent && onDevice != null && image == null && length < size) {
      onDevice.write(offset, engineCopy().segment().asSlice(offset, length));
    } else {
      engineIsCurrent = true;
      deviceIsCurrent = false;
    }
  }

  synchronized Buffer forEngine(boolean writes) {
    toRead(0, size);
    deviceIsCurrent &= !writes;
    return engineCopy();
  }

  synchronized DeviceMemory forDevice(boolean writes) {
    // New memory holds anything on a device. Once the engine's zeros have been seen, they count.
    if (!deviceIsCurrent || (onDevice == null && onEngine != null)) {
      deviceCopy().write(0, engineCopy().segment());
      deviceIsCurrent = true;
    }
    DeviceMemory copy = deviceCopy();
    engineIsCurrent &= !writes;
    return copy;
  }

  /** Like {@link #forDevice}, for so many bytes that are overwritten there. */
  synchronized DeviceMemory toOverwriteOnDevice(long length) {
    DeviceMemory copy = length < size ? forDevice(true) : deviceCopy();
    deviceIsCurrent = true;
    engineIsCurrent = false;
    return copy;
  }

  /** Whether a real device can use the contents with nothing moved. */
  boolean isCurrentOnDevice() {
    return device != null && deviceIsCurrent;
  }

  /** Where the newest contents are, if there is a choice. */
  @Nullable String whereabouts() {
    if (device == null) {
      return null;
    }
    return engineIsCurrent && deviceIsCurrent
        ? "both sides"
        : engineIsCurrent ? "the engine" : "the device";
  }

  void close() {
    RunLog commands = log;
    if (commands != null) {
      commands.note(Origin.LAST_RELEASE, new LoggedCommand.Release(this));
    }
    free();
  }

  private synchronized void free() {
    if (onEngine != null) {
      onEngine.close();
    }
    if (onDevice != null) {
      onDevice.close();
    }
  }

  private synchronized Buffer engineCopy() {
    if (onEngine == null) {
      onEngine = Buffer.allocate(size, identity);
    }
    return onEngine;
  }

  private DeviceMemory deviceCopy() {
    if (onDevice == null) {
      RealDevice real = Objects.requireNonNull(device);
      onDevice = image == null ? real.createBuffer(size) : real.createImage(image);
    }
    return onDevice;
  }
}
