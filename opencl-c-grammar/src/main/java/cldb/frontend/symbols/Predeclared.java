package cldb.frontend.symbols;

import cldb.frontend.types.AtomicType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.HashMap;
import java.util.Map;

/** The types and constants that the language names without a keyword. */
public final class Predeclared {

  public static final Map<String, Symbol> NAMES = new HashMap<>();

  static {
    for (ScalarType scalar : ScalarType.values()) {
      if (scalar != ScalarType.BOOL) {
        for (int components : VectorType.WIDTHS) {
          type(
              scalar.toString().concat(Integer.toString(components)),
              new VectorType(scalar, components));
        }
      }
      if (scalar.size() >= Integer.BYTES) {
        type("atomic_".concat(scalar.toString()), new AtomicType(scalar));
      }
    }
    types(ScalarType.UCHAR, "uchar");
    types(ScalarType.USHORT, "ushort");
    types(ScalarType.UINT, "uint", "cl_mem_fence_flags", "memory_order", "memory_scope");
    types(ScalarType.ULONG, "ulong", "size_t", "uintptr_t");
    types(ScalarType.LONG, "ptrdiff_t", "intptr_t");
    types(new AtomicType(ScalarType.INT), "atomic_flag");
    types(new AtomicType(ScalarType.ULONG), "atomic_size_t", "atomic_uintptr_t");
    types(new AtomicType(ScalarType.LONG), "atomic_ptrdiff_t", "atomic_intptr_t");
    types(OpaqueType.SAMPLER, "sampler_t");
    types(OpaqueType.EVENT, "event_t");
    for (ImageType.Kind kind : ImageType.Kind.values()) {
      type(kind.toString(), new ImageType(kind, ImageType.Access.READ_ONLY));
    }
    NAMES.put("false", new Symbol.Constant(0, ScalarType.BOOL));
    NAMES.put("true", new Symbol.Constant(1, ScalarType.BOOL));
    enumerators("memory_order_", "relaxed", "consume", "acquire", "release", "acq_rel", "seq_cst");
    enumerators(
        "memory_scope_", "work_item", "work_group", "device", "all_svm_devices", "sub_group");
    NAMES.put("memory_scope_all_devices", NAMES.get("memory_scope_all_svm_devices"));
  }

  private Predeclared() {}

  private static void types(Type type, String... names) {
    for (String name : names) {
      type(name, type);
    }
  }

  private static void type(String name, Type type) {
    NAMES.put(name, new Symbol.TypeName(Qualified.of(type, name)));
  }

  private static void enumerators(String prefix, String... names) {
    for (int i = 0; i < names.length; i++) {
      NAMES.put(prefix.concat(names[i]), new Symbol.Constant(i, ScalarType.UINT));
    }
  }
}
