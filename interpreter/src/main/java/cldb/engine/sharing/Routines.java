package cldb.engine.sharing;

import cldb.engine.builtins.PointerOperations;
import cldb.engine.builtins.image.ImageQueries;
import cldb.engine.builtins.image.ImageReads;
import cldb.engine.builtins.image.ImageWrites;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operation;
import cldb.engine.lower.MemberBounds;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;
import cldb.frontend.types.AddressSpace;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the operations that are written in Java do to memory. */
final class Routines {
  private Routines() {}

  /** The number that an operation gives, where that is known. */
  static @Nullable Index result(Survey survey, Operation operation, List<KnownValue> arguments) {
    Kind kind = operation.result();
    if (kind == null || !IndexArithmetic.isInteger(kind) || arguments.isEmpty()) {
      return null;
    }
    Set<Integer> targets = arguments.getFirst().targets();
    if (targets == null || operation.method().getDeclaringClass() != ImageQueries.class) {
      return IndexArithmetic.invoke(
          operation, arguments.getFirst().asNumber(), arguments.getLast().asNumber());
    }
    Image image = targets.size() == 1 ? survey.allocation(targets.iterator().next()).image() : null;
    if (image == null) {
      return null;
    }
    return switch (operation.method().getName()) {
      case "width" -> Index.of(image.width());
      case "height" -> Index.of(image.height());
      case "depth" -> Index.of(image.depth());
      default -> null;
    };
  }

  static void summarize(
      Survey survey,
      Operation operation,
      List<KnownValue> arguments,
      DigitLimits limits,
      Summary summary) {
    Class<?> owner = operation.method().getDeclaringClass();
    if (!operation.isContextual()) {
      for (KnownValue argument : arguments) {
        survey.escape(argument);
      }
    } else if (owner == ImageWrites.class) {
      writePixel(survey, arguments, limits, summary);
    } else if (owner == ImageReads.class && operation.result() == null) {
      summary.add(arguments.getFirst().with(null), 1, false, limits);
    } else if (mayWriteAnywhere(operation)) {
      handOver(survey, arguments, limits, summary);
    }
  }

  /** Whether it is none of those whose use of memory is known. */
  static boolean mayWriteAnywhere(Operation operation) {
    Class<?> owner = operation.method().getDeclaringClass();
    return operation.isContextual()
        && !operation.isPerLaunch()
        && owner != ImageWrites.class
        && owner != ImageReads.class
        && owner != MemberBounds.class
        && owner != PointerOperations.class;
  }

  private static void writePixel(
      Survey survey, List<KnownValue> arguments, DigitLimits limits, Summary summary) {
    Set<Integer> targets = arguments.getFirst().targets();
    if (targets == null) {
      summary.add(KnownValue.UNKNOWN, 1, true, limits);
      return;
    }
    for (int id : targets) {
      Image image = survey.allocation(id).image();
      if (image != null) {
        Index x = inside(arguments.get(1), image.width());
        Index y = inside(arguments.get(2), image.height());
        Index z = inside(arguments.get(3), image.depth());
        // A write outside the image is dropped, so only those who stay inside count.
        KnownValue pixel =
            KnownValue.startOf(id)
                .moved(x, image.pixelSize())
                .moved(y, image.rowPitch())
                .moved(z, image.slicePitch());
        summary.add(pixel, image.pixelSize(), true, limits.given(x).given(y).given(z));
      }
    }
  }

  private static Index inside(KnownValue coordinate, int size) {
    Index known = coordinate.asNumber();
    return (known == null ? IndexArithmetic.ANY_INT : known).within(0, size - 1);
  }

  /** Any other may use all of what it is given. */
  private static void handOver(
      Survey survey, List<KnownValue> arguments, DigitLimits limits, Summary summary) {
    survey.callsOut = true;
    for (KnownValue argument : arguments) {
      for (int id : Objects.requireNonNullElse(argument.targets(), Set.<Integer>of())) {
        Allocation allocation = survey.allocation(id);
        KnownValue anywhere = KnownValue.startOf(id).with(null);
        summary.add(anywhere, 1, false, limits);
        if (allocation.space() != AddressSpace.CONSTANT) {
          summary.add(anywhere, 1, true, limits);
        }
      }
    }
  }
}
