package cldb.platform.log;

import cldb.engine.Argument;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An argument of a launch, apart from the bytes of its memory, so that it can be given again. */
public sealed interface LoggedArgument {
  /** The engine's form, over the buffers that stand for the run's memories. */
  Argument over(Function<LoggedMemory, Buffer> buffers);

  /** A value, a sampler, a null pointer, an SVM pointer or a size of local memory. */
  record Plain(Argument argument) implements LoggedArgument {
    @Override
    public Argument over(Function<LoggedMemory, Buffer> buffers) {
      return argument;
    }
  }

  /**
   * A buffer or an image.
   *
   * @param id what pointers to it hold on the engine; 0 if each launch gives it one
   * @param mayWrite false if the kernel's signature and the memory's flags both promise it
   */
  record Memory(
      LoggedMemory memory,
      long offset,
      long size,
      int id,
      @Nullable Pixels pixels,
      Access access,
      boolean mayWrite)
      implements LoggedArgument {
    /** All of an SVM allocation. A pointer that leads there may be any, so it may be written. */
    public static Memory ofSvm(LoggedMemory memory, Access access) {
      return new Memory(memory, 0, memory.size(), 0, null, access, true);
    }

    @Override
    public Argument over(Function<LoggedMemory, Buffer> buffers) {
      Buffer root = buffers.apply(memory);
      Buffer bytes = size == root.size() && id == root.id() ? root : root.slice(offset, size, id);
      return pixels == null
          ? new Argument.Memory(bytes, access)
          : new Argument.ImageMemory(pixels.over(bytes), access);
    }
  }

  /** How an image lies in its bytes, as in {@link Image}. */
  record Pixels(
      Image.Shape shape,
      int channelOrder,
      int channelType,
      int pixelSize,
      int width,
      int height,
      int depth,
      long rowPitch,
      long slicePitch) {
    /** The layout of an image. */
    public static Pixels of(Image image) {
      return new Pixels(
          image.shape(),
          image.channelOrder(),
          image.channelType(),
          image.pixelSize(),
          image.width(),
          image.height(),
          image.depth(),
          image.rowPitch(),
          image.slicePitch());
    }

    /** The image that these bytes make. */
    public Image over(Buffer bytes) {
      return new Image(
          bytes,
          shape,
          channelOrder,
          channelType,
          pixelSize,
          width,
          height,
          depth,
          rowPitch,
          slicePitch);
    }
  }
}
