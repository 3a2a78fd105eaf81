package cldb.engine.jit.vector;

import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ImageBounds;
import cldb.engine.builtins.image.ImageReads;
import cldb.engine.builtins.image.ImageWrites;
import cldb.engine.builtins.image.PlainLayout;
import cldb.engine.builtins.image.Sampler;
import cldb.engine.builtins.image.Sampler.Addressing;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Operation;
import cldb.engine.memory.Allocation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the nodes for {@link ImageReads} and {@link ImageWrites}, for one format and one sampler.
 * It follows those classes and {@code LinearFilter} step by step, and so gives their bits.
 */
final class ImageBuilder {
  /** About how many nodes an access takes. */
  static final int SIZE = 70;

  private static final int AXES = 3;

  private final Simplifier code;
  private final Nodes nodes;
  private final Junctions junctions;
  private final AccessBuilder accesses;
  private final Premises premises;

  /** The bits of the colour that was read last. */
  private List<Node> colour = List.of();

  ImageBuilder(Simplifier code, Junctions junctions, AccessBuilder accesses, Premises premises) {
    this.code = code;
    this.nodes = code.nodes;
    this.junctions = junctions;
    this.accesses = accesses;
    this.premises = premises;
  }

  static boolean includes(Operation contextual) {
    Class<?> owner = contextual.method().getDeclaringClass();
    return owner == ImageReads.class || owner == ImageWrites.class;
  }

  /** Gives the operation's result, if it has one. */
  Node build(Operation operation, Operand handle, List<Node> in) {
    if (operation.result() != null) {
      return colour.get((int) in.getFirst().bits);
    }
    Allocation image = premises.arguments().get(handle);
    boolean writes = operation.method().getDeclaringClass() == ImageWrites.class;
    if (image == null || (!writes && !in.get(1).isConstant())) {
      throw new Unvectorizable("an image or a sampler that is chosen as the kernel runs");
    }

    PixelBuilder pixels = new PixelBuilder(code, accesses, image);
    if (writes) {
      code.giveUpIf(code.not(pixels.contains(in.subList(1, 1 + AXES))));
      pixels.write(in.subList(1, 1 + AXES), in.subList(1 + AXES, in.size()));
    } else {
      List<Node> position = new ArrayList<>(in.subList(2, in.size()));
      Sampler sampler = Sampler.of((int) in.get(1).bits);
      if (position.getFirst().isInteger()) {
        if (in.get(1).bits != ImageReads.NO_SAMPLER && ImageBounds.isArray(pixels.image)) {
          position.set(2, clamp(position.get(2), pixels.size(2)));
        }
        colour = readAddressed(pixels, sampler.addressing(), position);
      } else {
        colour = sample(pixels, sampler, position);
      }
    }
    return nodes.ofInt(0);
  }

  private List<Node> sample(PixelBuilder pixels, Sampler sampler, List<Node> coordinates) {
    int dimensions = ImageBounds.dimensions(pixels.image);
    Node layer =
        code.compute(
            Opcode.F32_TO_I32,
            code.function(NodeType.ROUND, NumberConversions.TO_NEAREST, coordinates.get(2)));
    List<Node> nearest =
        new ArrayList<>(
            List.of(
                nodes.ofInt(0),
                nodes.ofInt(0),
                ImageBounds.isArray(pixels.image) ? clamp(layer, pixels.size(2)) : nodes.ofInt(0)));
    List<Node> first = new ArrayList<>(nearest);
    List<Node> fractions = new ArrayList<>();
    for (int axis = 0; axis < dimensions; axis++) {
      Node place = toPixels(sampler, coordinates.get(axis), pixels.size(axis));
      nearest.set(axis, code.compute(Opcode.F32_TO_I32, floor(place)));
      Node fromCentre = code.apply("SUB", place, number(0.5));
      first.set(axis, code.compute(Opcode.F32_TO_I32, floor(fromCentre)));
      fractions.add(code.apply("SUB", fromCentre, floor(fromCentre)));
    }
    if (sampler.filter() == Sampler.Filter.NEAREST || pixels.format.type().isInteger()) {
      return readAddressed(pixels, sampler.addressing(), nearest);
    }
    if (sampler.addressing() == Addressing.NONE) {
      code.giveUpIf(code.not(pixels.contains(nearest)));
    }
    return filter(
        pixels,
        sampler.addressing() == Addressing.NONE ? Addressing.CLAMP_TO_EDGE : sampler.addressing(),
        first,
        fractions);
  }

  private Node toPixels(Sampler sampler, Node coordinate, Node size) {
    if (!sampler.normalized()) {
      return coordinate;
    }
    Node share =
        switch (sampler.addressing()) {
          case REPEAT -> code.apply("SUB", coordinate, floor(coordinate));
          case MIRRORED_REPEAT -> {
            Node periods =
                code.function(
                    NodeType.ROUND,
                    NumberConversions.TO_NEAREST,
                    code.apply("MUL", coordinate, number(0.5)));
            yield code.function(
                NodeType.ABS,
                0,
                code.apply("SUB", coordinate, code.apply("MUL", periods, number(2))));
          }
          case NONE, CLAMP_TO_EDGE, CLAMP -> coordinate;
        };
    return code.apply("MUL", code.compute(Opcode.I32_TO_F32, size), share);
  }

  private List<Node> readAddressed(
      PixelBuilder pixels, Addressing addressing, List<Node> position) {
    List<Node> resolved = new ArrayList<>();
    for (int axis = 0; axis < AXES; axis++) {
      resolved.add(resolve(addressing, position.get(axis), pixels.size(axis)));
    }
    if (addressing != Addressing.CLAMP && addressing != Addressing.CLAMP_TO_EDGE) {
      code.giveUpIf(code.not(pixels.contains(resolved)));
    }
    List<Node> read = pixels.read(resolved);
    for (int component = 0;
        component < read.size() && addressing == Addressing.CLAMP;
        component++) {
      read.set(
          component,
          code.select(
              pixels.contains(position),
              read.get(component),
              nodes.ofInt(pixels.format.border(component))));
    }
    return read;
  }

  /** An index that is more than the size outside stays outside where the image repeats. */
  private Node resolve(Addressing addressing, Node index, Node size) {
    Node isBefore = code.apply("LT", index, 0);
    Node isInOrBefore = code.apply("LT", index, size);
    return switch (addressing) {
      case NONE -> index;
      case CLAMP, CLAMP_TO_EDGE -> clamp(index, size);
      case REPEAT ->
          code.select(
              isBefore,
              code.apply("ADD", index, size),
              code.select(isInOrBefore, index, code.apply("SUB", index, size)));
      case MIRRORED_REPEAT -> {
        Node mirrored = code.apply("XOR", index, -1);
        yield code.select(
            isBefore,
            mirrored,
            code.select(
                isInOrBefore, index, code.apply("ADD", mirrored, code.apply("MUL", size, 2))));
      }
    };
  }

  private Node clamp(Node index, Node size) {
    return code.extreme(
        NodeType.MIN,
        code.extreme(NodeType.MAX, index, nodes.ofInt(0)),
        code.apply("ADD", size, -1));
  }

  /**
   * The fractions say how far the point is from the first pixel, along each axis that is filtered.
   */
  private List<Node> filter(
      PixelBuilder pixels, Addressing edges, List<Node> first, List<Node> fractions) {
    List<List<Node>> corners = new ArrayList<>();
    for (int corner = 0; corner < 1 << fractions.size(); corner++) {
      List<Node> bits = readAddressed(pixels, edges, moved(first, corner));
      bits.replaceAll(component -> code.compute(Opcode.F32_FROM_BITS, component));
      corners.add(bits);
    }
    PlainLayout layout = PlainLayout.of(pixels.image);
    Node isInterior =
        layout == null || fractions.size() < 2
            ? nodes.ofInt(0)
            : code.apply("AND", pixels.contains(first), pixels.contains(moved(first, 3)));
    if (fractions.size() == AXES) {
      isInterior = code.apply("AND", isInterior, code.apply("EQ", fractions.get(2), number(0)));
    }
    List<Node> blended =
        junctions.either(
            isInterior, () -> mix(corners, fractions, layout), () -> weigh(corners, fractions));
    blended.replaceAll(
        component ->
            code.compute(Opcode.F32_TO_BITS, code.function(NodeType.CANONICAL, 0, component)));
    return blended;
  }

  private List<Node> moved(List<Node> position, int corner) {
    List<Node> moved = new ArrayList<>();
    for (int axis = 0; axis < AXES; axis++) {
      moved.add(code.apply("ADD", position.get(axis), corner >> axis & 1));
    }
    return moved;
  }

  private List<Node> mix(
      List<List<Node>> corners, List<Node> fractions, @Nullable PlainLayout layout) {
    List<Node> mixed = new ArrayList<>();
    for (int component = 0; component < ChannelOrder.COMPONENTS; component++) {
      Node upper =
          mix(corners.get(0).get(component), corners.get(1).get(component), fractions.get(0));
      Node lower =
          mix(corners.get(2).get(component), corners.get(3).get(component), fractions.get(0));
      mixed.add(
          layout == PlainLayout.RED_FLOAT && component > 0
              ? corners.get(0).get(component)
              : mix(upper, lower, fractions.get(1)));
    }
    return mixed;
  }

  private Node mix(Node near, Node far, Node fraction) {
    Node sum =
        code.apply(
            "ADD",
            code.apply("MUL", code.apply("SUB", number(1), fraction), near),
            code.apply("MUL", fraction, far));
    return code.select(code.apply("EQ", fraction, number(0)), near, sum);
  }

  private List<Node> weigh(List<List<Node>> corners, List<Node> fractions) {
    List<Node> sums = new ArrayList<>(Collections.nCopies(ChannelOrder.COMPONENTS, number(0)));
    for (int corner = 0; corner < corners.size(); corner++) {
      Node weight = number(1);
      for (int axis = 0; axis < fractions.size(); axis++) {
        Node share =
            (corner >> axis & 1) == 0
                ? code.apply("SUB", number(1), fractions.get(axis))
                : fractions.get(axis);
        weight = axis == 0 ? share : code.apply("MUL", weight, share);
      }
      for (int component = 0; component < sums.size(); component++) {
        Node sum =
            code.apply(
                "ADD",
                sums.get(component),
                code.apply("MUL", weight, corners.get(corner).get(component)));
        sums.set(
            component, code.select(code.apply("EQ", weight, number(0)), sums.get(component), sum));
      }
    }
    return sums;
  }

  private Node floor(Node value) {
    return code.function(NodeType.ROUND, NumberConversions.DOWN, value);
  }

  private Node number(double value) {
    return nodes.floating(Kind.F32, value);
  }
}
