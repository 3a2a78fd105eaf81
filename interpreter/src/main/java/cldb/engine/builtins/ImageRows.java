package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ImageQueries;
import cldb.engine.builtins.image.ImageWrites;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Operand;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;

/** The image functions. Their operations see every image as three-dimensional. */
final class ImageRows {
  private static final List<String> ACCESSES = List.of("read_only", "write_only");

  private ImageRows() {}

  static void declare(RowLookup table) {
    declareAccesses(table, "f", FLOAT);
    declareAccesses(table, "h", HALF);
    declareAccesses(table, "i", INT);
    declareAccesses(table, "ui", UINT);
    if (table.section("get_image_")) {
      declareQueries(table);
    }
  }

  private static void declareAccesses(RowLookup table, String suffix, ScalarType element) {
    boolean reading = table.prefixedRow("read_image", suffix);
    if (!reading && !table.prefixedRow("write_image", suffix)) {
      return;
    }
    for (ImageType.Kind kind : ImageType.Kind.values()) {
      if (isDepth(kind) && element != FLOAT) {
        continue;
      }
      Type colour = element.withComponents(isDepth(kind) ? 1 : ChannelOrder.COMPONENTS);
      int used = dimensions(kind) + (isArray(kind) ? 1 : 0);
      Gentypes coordinates = Gentypes.of(INT).widths(used == 3 ? 4 : used);
      if (reading) {
        String start = colour + "(read_only " + kind;
        table.add(coordinates, start + ", gentype)", ImageRows::read);
        if (kind != ImageType.Kind.IMAGE1D_BUFFER) {
          table.add(coordinates, start + ", sampler_t, gentype)", ImageRows::read);
          table.add(coordinates, start + ", sampler_t, floatn)", ImageRows::read);
        }
      } else {
        table.addVoid(
            coordinates,
            "void(write_only " + kind + ", gentype, " + colour + ")",
            ImageRows::write);
      }
    }
  }

  private static void declareQueries(RowLookup table) {
    for (ImageType.Kind kind : ImageType.Kind.values()) {
      int dimensions = dimensions(kind);
      query(table, "width", kind, true, "int", "width");
      query(table, "height", kind, dimensions > 1, "int", "height");
      query(table, "depth", kind, dimensions > 2, "int", "depth");
      query(table, "array_size", kind, isArray(kind), "size_t", "depth");
      query(table, "channel_data_type", kind, true, "int", "channelType");
      query(table, "channel_order", kind, true, "int", "channelOrder");
      query(table, "dim", kind, dimensions == 2, "int2", "width", "height");
      query(table, "dim", kind, dimensions == 3, "int4", "width", "height", "depth");
    }
  }

  /** Each component of the result comes from a method of {@link ImageQueries}, or is zero. */
  private static void query(
      RowLookup table,
      String name,
      ImageType.Kind kind,
      boolean exists,
      String result,
      String... methods) {
    if (exists && table.prefixedRow("get_image_", name)) {
      for (String access : ACCESSES) {
        table.addComponentwise(
            result + "(" + access + " " + kind + ")",
            in ->
                in.component() < methods.length
                    ? in.x().invoke(INT, ImageQueries.class, methods[in.component()])
                    : in.call().constant(INT, 0));
      }
    }
  }

  private static List<Scalar> read(BuiltinCall call) {
    return new ImageReader(call, position(call, call.count() - 1)).read();
  }

  private static void write(BuiltinCall call) {
    List<Operand> arguments = new ArrayList<>(call.arguments().getFirst());
    arguments.addAll(Scalar.operands(position(call, 1)));
    List<Scalar> colour = call.components(2);
    for (int component = 0; component < ChannelOrder.COMPONENTS; component++) {
      arguments.add(
          component < colour.size()
              ? colour.get(component).precise().as(INT).operand()
              : Constant.of(0));
    }
    call.code().perform(ImageWrites.class, "write", arguments.toArray(new Operand[0]));
  }

  /** The coordinates as x, y and z, where z is the depth or the layer. */
  private static List<Scalar> position(BuiltinCall call, int argument) {
    ImageType.Kind kind = ((ImageType) call.type(0)).kind();
    List<Scalar> given = call.components(argument);
    Scalar zero = given.getFirst().constant(0);
    int dimensions = dimensions(kind);
    return List.of(
        given.getFirst(),
        dimensions > 1 ? given.get(1) : zero,
        isArray(kind) ? given.get(dimensions) : dimensions > 2 ? given.get(2) : zero);
  }

  private static int dimensions(ImageType.Kind kind) {
    return switch (kind) {
      case IMAGE1D, IMAGE1D_ARRAY, IMAGE1D_BUFFER -> 1;
      case IMAGE2D, IMAGE2D_ARRAY, IMAGE2D_DEPTH, IMAGE2D_ARRAY_DEPTH -> 2;
      case IMAGE3D -> 3;
    };
  }

  private static boolean isArray(ImageType.Kind kind) {
    return kind.name().contains("ARRAY");
  }

  private static boolean isDepth(ImageType.Kind kind) {
    return kind.name().endsWith("DEPTH");
  }
}
