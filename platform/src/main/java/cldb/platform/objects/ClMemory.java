package cldb.platform.objects;

import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.Region;
import cldb.platform.spec.MemoryFlags;
import cldb.platform.spec.PixelFormats;
import cldb.platform.spec.Words;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A buffer, a sub-buffer or an image; or an SVM allocation, which the host knows by its address and
 * not as a {@code cl_mem}. {@link Transfers} moves its bytes.
 */
public final class ClMemory extends ClObject {
  /**
   * The host's memory behind {@code CL_MEM_USE_HOST_PTR} or fine-grained SVM. Hosts use it without
   * a map, so it counts as the newest copy whenever no command is running.
   *
   * @param whole how the whole object lies in it
   */
  public record HostBacking(long address, Region whole) {}

  final Storage storage;
  final long offsetInStorage;

  private final long flags;
  private final long size;
  private final @Nullable ImageLayout image;
  private final @Nullable HostBacking backing;
  private final long[] properties;
  private final Mappings mappings = new Mappings(this);
  private volatile @Nullable Buffer engineView;
  private @Nullable DeviceMemory deviceView;

  /** A buffer, or an image, with bytes of its own. */
  public ClMemory(
      ClContext context,
      long flags,
      long size,
      @Nullable ImageLayout image,
      @Nullable HostBacking backing,
      long[] properties) {
    this(
        context,
        new Storage(
            size,
            context.real(),
            image == null ? null : image.onDevice(null),
            context.device().nextGarbage(),
            0),
        0,
        flags,
        size,
        image,
        backing,
        properties);
  }

  /** An SVM allocation, whose place in the host exists. */
  ClMemory(ClContext context, long flags, long size, long address) {
    this(
        context,
        new Storage(size, null, null, context.device().nextGarbage(), address),
        0,
        flags,
        size,
        null,
        (flags & MemoryFlags.SVM_FINE_GRAIN_BUFFER) == 0
            ? null
            : new HostBacking(address, Region.linear(0, size)),
        new long[0]);
  }

  private ClMemory(
      ClObject parent,
      Storage storage,
      long offsetInStorage,
      long flags,
      long size,
      @Nullable ImageLayout image,
      @Nullable HostBacking backing,
      long[] properties) {
    super(kindOf(parent, storage, image), parent);
    this.storage = storage;
    this.offsetInStorage = offsetInStorage;
    this.flags = flags;
    this.size = size;
    this.image = image;
    this.backing = backing;
    this.properties = properties.clone();
  }

  private static String kindOf(ClObject parent, Storage storage, @Nullable ImageLayout image) {
    if (image != null) {
      return "image";
    }
    return storage.svmAddress() != 0 && parent instanceof ClContext ? "svm" : "buffer";
  }

  /** A sub-buffer or an image over some of this buffer's bytes, or a buffer over this SVM. */
  public ClMemory view(
      long viewFlags,
      long offset,
      long viewSize,
      @Nullable ImageLayout layout,
      long[] viewProperties) {
    HostBacking part =
        backing == null
            ? null
            : new HostBacking(
                backing.address + offset,
                layout == null ? Region.linear(0, viewSize) : layout.whole());
    return new ClMemory(
        this, storage, offsetInStorage + offset, viewFlags, viewSize, layout, part, viewProperties);
  }

  /** Its {@code cl_mem_flags}. */
  public long flags() {
    return flags;
  }

  /** Its size in bytes. */
  public long size() {
    return size;
  }

  /** Its layout, if it is an image. */
  public @Nullable ImageLayout image() {
    return image;
  }

  /** The host's memory that it stands for. */
  public @Nullable HostBacking backing() {
    return backing;
  }

  /** The buffer that it is a {@link #view} of. */
  public @Nullable ClMemory viewed() {
    return parent() instanceof ClMemory buffer && !buffer.isSvm() ? buffer : null;
  }

  /** Whether its bytes are not those of another object. */
  public boolean hasOwnBytes() {
    return !(parent() instanceof ClMemory);
  }

  /** Whether it is an SVM allocation. */
  public boolean isSvm() {
    return storage.svmAddress() != 0 && hasOwnBytes();
  }

  /** The SVM allocation that it is or lies in. */
  public @Nullable ClMemory svm() {
    return parent() instanceof ClMemory whole ? whole.svm() : isSvm() ? this : null;
  }

  /** Where the host has it, if it lies in shared virtual memory; else 0. */
  public long svmAddress() {
    return storage.svmAddress() == 0 ? 0 : storage.svmAddress() + offsetInStorage;
  }

  /** Where a sub-buffer begins in its buffer. */
  public long offset() {
    ClMemory buffer = viewed();
    return image == null && buffer != null ? offsetInStorage - buffer.offsetInStorage : 0;
  }

  /** The list that the host gave, with its final 0. */
  public long[] properties() {
    return properties.clone();
  }

  /** The parts of it that the host has mapped. */
  public Mappings mappings() {
    return mappings;
  }

  /** All its bytes. */
  public Region whole() {
    return image == null ? Region.linear(0, size) : image.whole();
  }

  /** Where a region of it lies in the host's memory, when that is mapped or backs it. */
  public Region asHostSees(Region region) {
    return backing == null || image == null
        ? region
        : region.withPitches(backing.whole.rowPitch(), backing.whole.slicePitch());
  }

  /** Whether a region of it shares bytes with one of the same size in another object. */
  public boolean overlaps(Region region, ClMemory other, Region otherRegion) {
    return storage.equals(other.storage)
        && region.overlaps(otherRegion, other.offsetInStorage - offsetInStorage);
  }

  /** Whether it and an object with bytes of its own stand for the same memory of the host's. */
  public boolean sharesBackingWith(ClMemory other) {
    return backing != null
        && other.backing != null
        && !storage.equals(other.storage)
        && backing.whole.isPacked()
        && other.backing.whole.isPacked()
        && backing.address < other.backing.address + other.size
        && other.backing.address < backing.address + size;
  }

  Access access() {
    if ((flags & MemoryFlags.READ_ONLY) != 0) {
      return Access.READ_ONLY;
    }
    return (flags & MemoryFlags.WRITE_ONLY) != 0 ? Access.WRITE_ONLY : Access.READ_WRITE;
  }

  /** A buffer gets its id when the engine first sees it, which launches do one at a time. */
  Buffer forEngine(boolean writes) {
    Buffer root = storage.forEngine(writes);
    Buffer view = engineView;
    if (view == null) {
      view = hasOwnBytes() ? root : root.slice(offsetInStorage, size);
      if (image == null) {
        context().device().ids().add(toString(), view, access());
      }
      engineView = view;
    }
    return view;
  }

  /** Launches come one at a time, and only they ask for this. */
  DeviceMemory forDevice(boolean writes) {
    ClMemory viewed = viewed();
    if (viewed == null) {
      return storage.forDevice(writes);
    }
    DeviceMemory buffer = viewed.forDevice(writes);
    if (deviceView == null) {
      deviceView =
          image == null
              ? buffer.subBuffer(offsetInStorage, size)
              : Objects.requireNonNull(context().real()).createImage(image.onDevice(buffer));
    }
    return deviceView;
  }

  @Override
  void destroy() {
    Buffer view = engineView;
    if (view != null) {
      context().device().ids().release(view.id());
    }
    if (deviceView != null) {
      deviceView.close();
    }
    if (hasOwnBytes()) {
      storage.close();
    }
    mappings.close();
  }

  @Override
  public void describe(Map<String, String> description) {
    if (image != null) {
      description.put("type", image.kind().typeName());
      description.put("pixels", image.extent());
      description.put("format", PixelFormats.spell(image.channelOrder(), image.channelType()));
    } else if (viewed() != null) {
      description.put("offset", "" + offset());
    }
    if (svmAddress() != 0) {
      description.put("address", Words.address(svmAddress()));
    }
    description.put("size", Words.bytes(size));
    description.put("flags", MemoryFlags.NAMES.spell(flags));
    if (mappings.count() > 0) {
      description.put("maps", "" + mappings.count());
    }
    String whereabouts = storage.whereabouts();
    if (whereabouts != null) {
      description.put("newest on", whereabouts);
    }
  }
}
