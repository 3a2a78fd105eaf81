package cldb.frontend.check;

import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.profile.Dialect;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.AtomicType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.List;

/** Refuses {@code double} and {@code half} where the played device lacks them. */
final class Precisions {
  private static final Type ATOMIC_DOUBLE = new AtomicType(ScalarType.DOUBLE);

  private final SourceChecker source;
  private final boolean hasDouble;
  private final boolean hasHalf;

  Precisions(SourceChecker source) {
    this.source = source;
    Dialect dialect = source.profile.dialect();
    hasDouble =
        dialect.has("cl_khr_fp64") || dialect.has("__opencl_c_fp64") || dialect.has("cl_amd_fp64");
    hasHalf = dialect.has("cl_khr_fp16");
  }

  /** The type of a floating literal with no suffix. */
  ScalarType ofPlainLiteral() {
    return hasDouble && !source.options.has("-cl-single-precision-constant")
        ? ScalarType.DOUBLE
        : ScalarType.FLOAT;
  }

  /** Every device can name {@code half}, to point at what {@code vload_half} reads. */
  void checkName(Type type, Span span) {
    if (!hasDouble && source.frame.purpose == CheckedBody.Purpose.PROGRAM && isDouble(type)) {
      throw new Rejection("extension", lacks(type, "cl_khr_fp64"), span);
    }
  }

  /** For what is declared, computed, loaded or stored. */
  void checkValue(Type type, Span span) {
    checkName(type, span);
    if (hasHalf || source.frame.purpose != CheckedBody.Purpose.PROGRAM) {
      return;
    }
    if (type instanceof ArrayType array) {
      checkValue(array.element(), span);
    } else if (type.componentType() == ScalarType.HALF) {
      // NVIDIA's compiler obeys the pragma, though its device does not state the extension.
      boolean obeysPragma = source.profile.dialect().isNvidias();
      if (!(obeysPragma && source.macros.hasEnabledHalf())) {
        String advice = obeysPragma ? "enable it with #pragma OPENCL EXTENSION, or use" : "use";
        throw new Rejection(
            "extension",
            lacks(type, "cl_khr_fp16") + "; " + advice + " vload_half and vstore_half",
            span);
      }
    }
  }

  /** Leaves out those that take doubles where there are none, so that no call chooses one. */
  List<BuiltinOverload> usable(List<BuiltinOverload> overloads) {
    if (hasDouble || source.frame.purpose != CheckedBody.Purpose.PROGRAM) {
      return overloads;
    }
    return overloads.stream()
        .filter(overload -> overload.parameters().stream().noneMatch(Precisions::isDouble))
        .toList();
  }

  private static boolean isDouble(Type type) {
    return type.componentType() == ScalarType.DOUBLE || type.equals(ATOMIC_DOUBLE);
  }

  private String lacks(Type type, String extension) {
    return "type '%s' needs %s, which device '%s' does not have"
        .formatted(type, extension, source.profile.name());
  }
}
