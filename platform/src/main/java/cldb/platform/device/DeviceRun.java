package cldb.platform.device;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.builtins.image.Sampler;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.engine.memory.NdRange;
import cldb.frontend.CompileRequest;
import cldb.frontend.tree.TranslationUnit;
import cldb.frontend.types.OpaqueType;
import cldb.platform.executor.DeviceArgument;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceImageShape;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.executor.RealDevice;
import cldb.platform.programs.StubKernels;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jocl.CL;

/** Runs a lone kernel on a real device: builds, copies in, launches and copies back. */
public final class DeviceRun {
  private final RealDevice device;
  private final Deque<Runnable> releases = new ArrayDeque<>();
  private final Map<Buffer, DeviceMemory> roots = new LinkedHashMap<>();
  private final Map<DeviceMemory, MemorySegment> copies = new LinkedHashMap<>();

  private DeviceRun(RealDevice device) {
    this.device = device;
  }

  /**
   * Leaves the results in the launch's own buffers.
   *
   * @throws DeviceException if the device fails; a failed build's message holds the log
   */
  public static void run(RealDevice device, List<CompileRequest> sources, Launch launch) {
    var run = new DeviceRun(device);
    try {
      run.launch(run.build(sources), launch);
    } finally {
      run.releases.forEach(Runnable::run);
    }
  }

  /**
   * For a program that only the device can compile: returns an empty kernel with the signature that
   * the device reports, to bind a launch file to.
   *
   * @param whyNot hears the reason when there is no result
   * @return nothing if the device refuses the program too, or the kernel has types of its own
   */
  public static Optional<TranslationUnit> signatures(
      RealDevice device,
      List<CompileRequest> sources,
      Optional<String> kernel,
      Consumer<String> whyNot) {
    var run = new DeviceRun(device);
    try {
      DeviceProgram program = run.build(sources);
      Optional<TranslationUnit> stubs =
          StubKernels.of(program, kernel.map(List::of).orElseGet(program::kernelNames));
      if (stubs.isEmpty()) {
        whyNot.accept(
            "only the device can compile this program, so a launch file can fill only parameters of"
                + " built-in types; run it from a host instead");
      }
      return stubs;
    } catch (DeviceException e) {
      whyNot.accept(String.valueOf(e.getMessage()));
      return Optional.empty();
    } finally {
      run.releases.forEach(Runnable::run);
    }
  }

  private DeviceProgram build(List<CompileRequest> sources) {
    try {
      CompileRequest first = sources.getFirst();
      if (sources.size() == 1) {
        return owned(
            device.build(
                first.source().textUnderItsName(), options(first), first.workingDirectory()));
      }
      var objects = sources.stream().map(this::compile).toList();
      return owned(device.link(objects));
    } catch (DeviceException e) {
      throw new DeviceException(
          e.code(),
          "device '%s' could not build %s:\n%s"
              .formatted(device.name(), sources.getFirst().source().name(), e.getMessage()));
    }
  }

  private DeviceProgram compile(CompileRequest request) {
    return owned(
        device.compile(
            request.source().textUnderItsName(),
            options(request),
            Map.of(),
            request.workingDirectory()));
  }

  /** The driver gets only text, and so cannot know the folder in which the source lies. */
  private static String options(CompileRequest request) {
    return request
            .source()
            .path()
            .map(Path::getParent)
            .map(folder -> "-I \"" + folder + "\"")
            .orElse("")
        + " "
        + request.options();
  }

  private DeviceProgram owned(DeviceProgram program) {
    releases.push(program::close);
    return program;
  }

  private DeviceMemory owned(DeviceMemory memory) {
    releases.push(memory::close);
    return memory;
  }

  private void launch(DeviceProgram program, Launch launch) {
    try (DeviceKernel kernel = program.kernel(launch.kernel().name())) {
      List<DeviceArgument> arguments = new ArrayList<>();
      for (int i = 0; i < launch.arguments().size(); i++) {
        boolean isSampler = launch.kernel().parameters().get(i).type() == OpaqueType.SAMPLER;
        arguments.add(translate(launch.arguments().get(i), isSampler));
      }
      copies.forEach((memory, host) -> memory.write(0, host));
      NdRange range = launch.range();
      kernel.launch(
          arguments,
          each(range, range::globalOffset),
          each(range, range::globalSize),
          each(range, range::localSize));
      copies.forEach((memory, host) -> memory.read(0, host));
    }
  }

  private static long[] each(NdRange range, IntToLongFunction size) {
    return IntStream.range(0, range.dimensions()).mapToLong(size).toArray();
  }

  private DeviceArgument translate(Argument argument, boolean isSampler) {
    return switch (argument) {
      case Argument.Value(byte[] bytes) when isSampler -> {
        Sampler sampler = Sampler.of(bytes[0]);
        yield new DeviceArgument.Sampler(
            sampler.normalized(),
            CL.CL_ADDRESS_NONE + sampler.addressing().ordinal(),
            CL.CL_FILTER_NEAREST + sampler.filter().ordinal());
      }
      case Argument.Value(byte[] bytes) -> new DeviceArgument.Value(bytes);
      case Argument.SvmPointer _ -> throw new IllegalArgumentException("an SVM pointer");
      case Argument.NullPointer _ -> new DeviceArgument.Memory(null);
      case Argument.LocalMemory(long size) -> new DeviceArgument.Local(size);
      case Argument.Memory(Buffer buffer, _) -> new DeviceArgument.Memory(buffer(buffer));
      case Argument.ImageMemory(Image image, _) -> new DeviceArgument.Memory(image(image));
    };
  }

  private DeviceMemory buffer(Buffer buffer) {
    DeviceMemory root =
        roots.computeIfAbsent(buffer.root(), whole -> owned(device.createBuffer(whole.size())));
    copies.put(root, buffer.root().segment());
    return buffer.size() == buffer.root().size()
        ? root
        : owned(root.subBuffer(buffer.offsetInRoot(), buffer.size()));
  }

  /** An image may be shorter than its buffer, and PoCL makes none over a sub-buffer. */
  private DeviceMemory viewed(Buffer pixels) {
    return buffer(pixels.offsetInRoot() == 0 ? pixels.root() : pixels);
  }

  private DeviceMemory image(Image image) {
    if (image.hasGaps()) {
      throw new DeviceException(
          CL.CL_INVALID_OPERATION, "an image with gaps between its rows runs only on the engine");
    }
    int type =
        switch (image.shape()) {
          case IMAGE_1D -> CL.CL_MEM_OBJECT_IMAGE1D;
          case IMAGE_1D_BUFFER -> CL.CL_MEM_OBJECT_IMAGE1D_BUFFER;
          case IMAGE_1D_ARRAY -> CL.CL_MEM_OBJECT_IMAGE1D_ARRAY;
          case IMAGE_2D -> CL.CL_MEM_OBJECT_IMAGE2D;
          case IMAGE_2D_ARRAY -> CL.CL_MEM_OBJECT_IMAGE2D_ARRAY;
          case IMAGE_3D -> CL.CL_MEM_OBJECT_IMAGE3D;
        };
    boolean isDeep = image.shape() == Image.Shape.IMAGE_3D;
    boolean isView = image.shape() == Image.Shape.IMAGE_1D_BUFFER;
    DeviceMemory memory =
        owned(
            device.createImage(
                new DeviceImageShape(
                    type,
                    image.channelOrder(),
                    image.channelType(),
                    image.width(),
                    image.height(),
                    isDeep ? image.depth() : 1,
                    isDeep ? 1 : image.depth(),
                    isView ? viewed(image.pixels()) : null)));
    if (!isView) {
      copies.put(memory, image.pixels().segment());
    }
    return memory;
  }
}
