package cldb.platform.recording;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.builtins.image.ImageFormat;
import cldb.engine.memory.NdRange;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Tells whether the engine can repeat a launch. A real device takes some that it cannot. */
final class EngineFit {
  private EngineFit() {}

  /** The launch's kernel, if the engine can run it with this range and these arguments. */
  static Optional<Kernel> kernelOf(LoggedCommand.Launch launch) {
    long[] local = launch.range().local();
    if (local != null
        && Arrays.stream(local).asDoubleStream().reduce(1, (a, b) -> a * b)
            > NdRange.MAX_GROUP_SIZE) {
      return Optional.empty();
    }
    return launch
        .program()
        .onEngine()
        .flatMap(program -> program.kernel(launch.kernelName()))
        .filter(kernel -> takes(kernel, launch.arguments()));
  }

  private static boolean takes(Kernel kernel, List<LoggedArgument> arguments) {
    boolean fits = kernel.parameters().size() == arguments.size();
    for (int i = 0; fits && i < arguments.size(); i++) {
      fits = takes(kernel.parameters().get(i).type(), arguments.get(i));
    }
    return fits;
  }

  private static boolean takes(Type type, LoggedArgument argument) {
    boolean isLocal = type instanceof PointerType pointer && pointer.space() == AddressSpace.LOCAL;
    boolean isBuffer = type instanceof PointerType && !isLocal;
    return switch (argument) {
      case LoggedArgument.Plain(Argument.Value(byte[] bytes)) ->
          !(type instanceof PointerType || type instanceof ImageType)
              && bytes.length == type.size();
      case LoggedArgument.Plain(Argument.LocalMemory _) -> isLocal;
      case LoggedArgument.Plain _ -> isBuffer;
      case LoggedArgument.Memory given -> {
        LoggedArgument.Pixels pixels = given.pixels();
        yield pixels == null
            ? isBuffer
            : type instanceof ImageType
                && ImageFormat.of(pixels.channelOrder(), pixels.channelType())
                    .filter(format -> format.pixelSize() == pixels.pixelSize())
                    .isPresent();
      }
    };
  }
}
