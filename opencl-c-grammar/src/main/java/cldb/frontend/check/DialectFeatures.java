package cldb.frontend.check;

import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.profile.Extensions;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import java.util.List;
import java.util.Optional;

/** What the played device's compiler offers of the library and the language. */
record DialectFeatures(SourceChecker source) {
  /** Functions of OpenCL C 2.0 that belong to no extension. */
  private static final String SINCE_2_0 =
      "work_group_barrier|get_(global|local)_linear_id|get_enqueued_local_size|ctz|get_fence"
          + "|to_(global|local|private)"
          + "|atomic_(init|load|store|exchange|compare_exchange|fetch|flag|work_item_fence).*";

  /** A debugger's expression may use all of the library. */
  List<BuiltinOverload> overloads(String name) {
    boolean isHidden =
        isOptional(name)
            && source.frame.purpose != CheckedBody.Purpose.DEBUGGER
            && missing(name).isPresent();
    return isHidden ? List.of() : source.precisions.usable(source.builtins.overloads(name));
  }

  /** The error for a call of a function that there is not. */
  Rejection absent(String name, Span span) {
    String extension = missing(name).orElse(null);
    if (extension == null) {
      return source.undeclared("function", name, span);
    }
    if (!source.unreliableNames.add(name)) {
      return Rejection.alreadyReported();
    }
    String reason;
    if (source.builtins.overloads(name).isEmpty()) {
      reason = "cldb does not support";
    } else if (extension.startsWith("cl_amd_")) {
      reason = "only AMD's devices have; --like amd plays one";
    } else {
      reason = "device '" + source.profile.name() + "' does not have";
    }
    return new Rejection(
        "extension", "function '" + name + "' belongs to " + extension + ", which " + reason, span);
  }

  /** Why another compiler may not know this built-in function. */
  Optional<String> needs(String name) {
    if (source.options.version() >= 200 || !(isOptional(name) || mayBeNew(name))) {
      return Optional.empty();
    }
    List<String> owners = Extensions.owners(name);
    boolean isNew =
        owners.isEmpty()
            ? name.matches(SINCE_2_0)
            : owners.getFirst().matches("cl_khr_subgroup.*|__opencl_c_.*");
    return isNew
        ? Optional.of(
            "'"
                + name
                + "' is not in OpenCL C 1.2, so many compilers refuse it; build with -cl-std=CL2.0"
                + " or CL3.0")
        : Optional.empty();
  }

  private Optional<String> missing(String name) {
    return Extensions.missing(name, source.profile.dialect());
  }

  /** NVIDIA's compiler has all else of OpenCL C 2.0, though its device states none of it. */
  private static boolean isOptional(String name) {
    return name.contains("sub_group")
        || name.startsWith("amd_")
        || name.startsWith("bit")
        || name.startsWith("dot_")
        || name.startsWith("async_work_group_copy_");
  }

  private static boolean mayBeNew(String name) {
    return name.startsWith("atomic_")
        || name.startsWith("work_group_")
        || name.startsWith("to_")
        || name.endsWith("linear_id")
        || List.of("ctz", "get_fence", "get_enqueued_local_size").contains(name);
  }
}
