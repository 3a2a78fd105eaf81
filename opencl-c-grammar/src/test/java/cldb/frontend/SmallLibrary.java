package cldb.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.frontend.builtin.BuiltinLibrary;
import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.source.SourceFile;
import cldb.frontend.tree.TranslationUnit;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A few built-ins of each shape, standing in for the engine's library. */
final class SmallLibrary implements BuiltinLibrary {
  static final Compiler COMPILER = new Compiler(new SmallLibrary());

  private final Map<String, List<BuiltinOverload>> overloads = new HashMap<>();

  private SmallLibrary() {
    add("get_global_id", ScalarType.ULONG, ScalarType.UINT);
    for (ScalarType scalar :
        List.of(
            ScalarType.INT,
            ScalarType.UINT,
            ScalarType.HALF,
            ScalarType.FLOAT,
            ScalarType.DOUBLE)) {
      Type four = scalar.withComponents(4);
      add("max", scalar, scalar, scalar);
      add("clamp", scalar, scalar, scalar, scalar);
      add("max", four, four, four);
      add("max", four, four, scalar);
      add("convert_int4", ScalarType.INT.withComponents(4), four);
      add(
          "vload4",
          four,
          ScalarType.ULONG,
          new PointerType(scalar, AddressSpace.GENERIC, true, false));
      add(
          "vstore4",
          VoidType.VOID,
          four,
          ScalarType.ULONG,
          new PointerType(scalar, AddressSpace.GENERIC));
      if (scalar.isFloating()) {
        add("sqrt", scalar, scalar);
        add("fabs", scalar, scalar);
      } else {
        add("abs", ScalarType.UINT, scalar);
        add(
            "atomic_add",
            scalar,
            new PointerType(scalar, AddressSpace.GENERIC, false, true),
            scalar);
      }
    }
    ImageType readable = new ImageType(ImageType.Kind.IMAGE2D, ImageType.Access.READ_ONLY);
    add(
        "read_imagef",
        ScalarType.FLOAT.withComponents(4),
        readable,
        OpaqueType.SAMPLER,
        ScalarType.INT.withComponents(2));
    add(
        "to_global",
        new PointerType(VoidType.VOID, AddressSpace.GLOBAL),
        new PointerType(VoidType.VOID, AddressSpace.GENERIC, true, true));
    Type format = new PointerType(ScalarType.CHAR, AddressSpace.CONSTANT, true, false);
    overloads.put(
        "printf",
        List.of(new BuiltinOverload("printf", ScalarType.INT, List.of(format), true, "")));
  }

  static CompileRequest request(String text, String options) {
    return new CompileRequest(
        SourceFile.of("test.cl", text), options, Path.of("."), Map.of(), Map.of());
  }

  static Compilation build(String text, String options) {
    return COMPILER.build(request(text, options));
  }

  /** The program of a source that must have no diagnostics. */
  static TranslationUnit unit(String text) {
    Compilation compilation = build(text, "");
    assertEquals("", compilation.log());
    return compilation.unit().orElseThrow();
  }

  @Override
  public List<BuiltinOverload> overloads(String name) {
    return overloads.getOrDefault(name, List.of());
  }

  @Override
  public Collection<String> names() {
    return overloads.keySet();
  }

  private void add(String name, Type result, Type... parameters) {
    overloads
        .computeIfAbsent(name, _ -> new ArrayList<>())
        .add(new BuiltinOverload(name, result, List.of(parameters), false, ""));
  }
}
