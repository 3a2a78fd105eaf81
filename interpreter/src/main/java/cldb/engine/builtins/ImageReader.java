package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UCHAR;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.builtins.image.ImageQueries;
import cldb.engine.builtins.image.ImageReads;
import cldb.engine.builtins.image.PlainLayout;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.frontend.types.ScalarType;
import java.util.ArrayList;
import java.util.List;

/**
 * Emits one read of an image. A pixel inside an image of a {@link PlainLayout} is an ordinary load,
 * which costs compiled code a few comparisons. Every other read calls {@link ImageReads}.
 */
final class ImageReader {
  private final BuiltinCall call;
  private final CodeBuilder code;
  private final Scalar image;
  private final List<Scalar> position;
  private final List<Register> colour = new ArrayList<>();
  private final Label done = new Label();

  /** The position is x, y and z. */
  ImageReader(BuiltinCall call, List<Scalar> position) {
    this.call = call;
    this.code = call.code();
    this.image = call.scalar(0);
    this.position = position;
  }

  List<Scalar> read() {
    ScalarType element = ScalarTypes.of(call.resultType());
    ScalarType stored = element == HALF ? FLOAT : element;
    for (int component = 0; component < call.resultType().components(); component++) {
      colour.add(code.register(ScalarTypes.kind(stored)));
    }
    if (position.getFirst().type() == INT) {
      loadIfPlain(stored);
    }
    sample(stored);
    code.add(done);
    List<Scalar> result = new ArrayList<>();
    for (Register component : colour) {
      result.add(image.with(stored, component).to(element));
    }
    return result;
  }

  private void loadIfPlain(ScalarType stored) {
    Label otherwise = new Label();
    Scalar row = advance(image, position.get(1), "height", "rowPitch", otherwise);
    Scalar start = advance(row, position.get(2), "depth", "slicePitch", otherwise);
    for (PlainLayout layout : PlainLayout.values()) {
      if (layout == PlainLayout.WORDS || stored == FLOAT) {
        Label next = new Label();
        Scalar ordinal = call.constant(INT, layout.ordinal());
        require(
            position.getFirst(),
            image.invoke(UINT, ImageQueries.class, "plainWidth", ordinal),
            next);
        finish(load(layout, start, stored));
        code.add(next);
      }
    }
    code.add(otherwise);
  }

  /** Moves a pointer along an axis, unless the index is outside the image. */
  private Scalar advance(Scalar pointer, Scalar index, String size, String pitch, Label outside) {
    if (index.operand() instanceof Constant constant && constant.bits() == 0) {
      return pointer;
    }
    require(index, image.invoke(UINT, ImageQueries.class, size), outside);
    Scalar bytes = index.to(LONG).times(image.invoke(LONG, ImageQueries.class, pitch));
    return PointerAccesses.moved(pointer, bytes, 1);
  }

  private void require(Scalar index, Scalar size, Label outside) {
    Label inside = new Label();
    code.branch(index.to(UINT).lessThan(size).operand(), inside, outside);
    code.add(inside);
  }

  private List<Scalar> load(PlainLayout layout, Scalar row, ScalarType stored) {
    ScalarType channel = layout == PlainLayout.BYTES ? UCHAR : stored;
    Scalar pixel =
        PointerAccesses.moved(row, position.getFirst(), layout.channels() * channel.size());
    List<Scalar> components = PointerAccesses.load(pixel, channel, layout.channels(), 1);
    return switch (layout) {
      case WORDS -> components;
      case RED_FLOAT -> {
        Scalar red = components.getFirst();
        yield List.of(red, red.constant(0), red.constant(0), red.constant(1));
      }
      case BYTES ->
          components.stream()
              .map(level -> level.invoke(FLOAT, ImageReads.class, "normalize"))
              .toList();
    };
  }

  private void sample(ScalarType stored) {
    boolean sampled = call.count() == 3;
    Operand sampler =
        sampled ? call.scalar(1).to(INT).operand() : Constant.of(ImageReads.NO_SAMPLER);
    List<Operand> xyz = Scalar.operands(position);
    code.perform(
        ImageReads.class, "read", image.operand(), sampler, xyz.get(0), xyz.get(1), xyz.get(2));
    List<Scalar> components = new ArrayList<>();
    for (int component = 0; component < colour.size(); component++) {
      components.add(
          call.constant(INT, component).invoke(ImageReads.class, "component").as(stored));
    }
    finish(components);
  }

  private void finish(List<Scalar> components) {
    for (int component = 0; component < colour.size(); component++) {
      code.move(colour.get(component), components.get(component).operand());
    }
    code.jump(done);
  }
}
