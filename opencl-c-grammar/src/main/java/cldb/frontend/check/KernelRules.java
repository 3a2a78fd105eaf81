package cldb.frontend.check;

import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a kernel's signature must be like for a host to launch it. */
final class KernelRules {
  private static final String KIND = "kernel";
  private static final Set<String> DEVICE_SIZED =
      Set.of("size_t", "ptrdiff_t", "intptr_t", "uintptr_t");

  private KernelRules() {}

  /** A host cannot know the size of such a type, be it in a buffer or in a struct. */
  static void noteUnportable(FunctionDefinition kernel, List<Variable> parameters) {
    for (Variable parameter : parameters) {
      Type type = parameter.type();
      if (type instanceof PointerType pointer && pointer.space() == AddressSpace.LOCAL) {
        continue;
      }
      String unsized =
          unsized(
              parameter.declared().name(),
              type instanceof PointerType pointer ? pointer.pointee() : type,
              new HashSet<>());
      if (unsized != null) {
        kernel.noteUnportable(
            parameter.span(),
            "parameter '"
                + parameter.name()
                + "' holds a "
                + unsized
                + ", whose size depends on the device");
      }
    }
  }

  private static @Nullable String unsized(String written, Type type, Set<Type> seen) {
    for (String name : DEVICE_SIZED) {
      if (written.startsWith(name) && written.matches(name + "\\b.*")) {
        return name;
      }
    }
    if (type instanceof ArrayType array) {
      return unsized("", array.element(), seen);
    }
    if (type instanceof StructType struct && struct.isComplete() && seen.add(struct)) {
      for (StructType.Field field : struct.fields()) {
        String unsized = unsized(field.declared().name(), field.declared().type(), seen);
        if (unsized != null) {
          return unsized;
        }
      }
    }
    return type == ScalarType.BOOL ? "bool" : null;
  }

  static void check(
      DeclarationChecker.Item kernel, List<Variable> parameters, DiagnosticSink reporter) {
    if (kernel.type().type() != VoidType.VOID) {
      reporter.error(KIND, "a kernel must return void", kernel.span());
    }
    if (kernel.modifiers().storage == Modifiers.Storage.STATIC) {
      reporter.error(KIND, "a kernel cannot be static", kernel.span());
    }
    for (Variable parameter : parameters) {
      Type type = parameter.type();
      String name = parameter.declared().name();
      if (type instanceof PointerType pointer
          && (pointer.space() == AddressSpace.PRIVATE || pointer.space() == AddressSpace.GENERIC)) {
        reporter.error(
            KIND,
            "a kernel's pointer parameter must point to __global, __constant or __local memory",
            parameter.span());
      } else if (type == ScalarType.BOOL || type == OpaqueType.EVENT) {
        reporter.error(
            KIND, "a kernel's parameter cannot have the type '" + type + "'", parameter.span());
      } else if (DEVICE_SIZED.contains(name)) {
        reporter.warn(
            KIND,
            "a kernel's parameter should not be '" + name + "', whose size depends on the device",
            parameter.span());
      }
    }
  }
}
