package cldb.platform.capture;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.builtins.image.ImageFormat;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.engine.memory.SvmAllocation;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import cldb.platform.data.Elements;
import cldb.platform.data.Pictures;
import cldb.platform.launchfile.FilledLaunch;
import cldb.platform.launchfile.LoneLaunch.Memory;
import cldb.platform.log.LoggedArgument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A launch over copies of another's memory. Arguments that share bytes there share them here. */
public final class LaunchCopy implements FilledLaunch {
  private final Map<Buffer, Buffer> roots = new HashMap<>();
  private final Map<Buffer, Buffer> parts = new HashMap<>();
  private final Launch launch;

  /** Copies the memory as it is now. */
  public LaunchCopy(Launch original) {
    try {
      launch =
          new Launch(
              original.kernel(),
              original.range(),
              original.arguments().stream().map(this::copy).toList(),
              original.svm().stream().map(this::copy).toList(),
              original.number(),
              original.nth());
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private Argument copy(Argument argument) {
    return switch (argument) {
      case Argument.Memory(Buffer buffer, Access access) ->
          new Argument.Memory(parts.computeIfAbsent(buffer, this::copy), access);
      case Argument.ImageMemory(Image image, Access access) ->
          new Argument.ImageMemory(
              LoggedArgument.Pixels.of(image)
                  .over(parts.computeIfAbsent(image.pixels(), this::copy)),
              access);
      default -> argument;
    };
  }

  private SvmAllocation copy(SvmAllocation svm) {
    return new SvmAllocation(svm.name(), svm.address(), copy(svm.buffer()), svm.access());
  }

  private Buffer copy(Buffer buffer) {
    Buffer part =
        roots
            .computeIfAbsent(buffer.root(), root -> Buffer.allocate(root.size()))
            .slice(buffer.offsetInRoot(), buffer.size(), buffer.id());
    part.segment().copyFrom(buffer.segment());
    return part;
  }

  /** The buffers, images and SVM of any launch, as the types that its kernel takes. */
  public static List<Memory> memoriesOf(Launch launch) {
    List<Memory> memories = new ArrayList<>();
    for (int i = 0; i < launch.arguments().size(); i++) {
      Variable parameter = launch.kernel().parameters().get(i);
      Argument argument = launch.arguments().get(i);
      if (argument instanceof Argument.Memory(Buffer buffer, _)
          && parameter.type() instanceof PointerType pointer) {
        memories.add(
            new Memory(i, parameter.name(), new Elements(pointer.pointee(), buffer.segment())));
      } else if (argument instanceof Argument.ImageMemory(Image image, _)) {
        var pixels =
            new Elements(Pictures.pixelType(ImageFormat.of(image)), image.pixels().segment());
        memories.add(new Memory(i, parameter.name(), pixels));
      }
    }
    int index = launch.arguments().size();
    for (SvmAllocation svm : launch.svm()) {
      int parameter = launch.parameterAt(svm);
      String name = parameter < 0 ? svm.name() : launch.kernel().parameters().get(parameter).name();
      Type element = Elements.sized(launch.elementOf(svm));
      memories.add(new Memory(index++, name, new Elements(element, svm.buffer().segment())));
    }
    return memories;
  }

  @Override
  public Launch launch() {
    return launch;
  }

  @Override
  public List<Memory> memories() {
    return memoriesOf(launch);
  }

  @Override
  public void close() {
    roots.values().forEach(Buffer::close);
  }
}
