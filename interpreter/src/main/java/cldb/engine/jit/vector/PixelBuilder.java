package cldb.engine.jit.vector;

import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ChannelType;
import cldb.engine.builtins.image.ImageBounds;
import cldb.engine.builtins.image.ImageFormat;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Image;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;

/** Makes the nodes that move one colour to or from one image, as {@link ImageFormat} does. */
final class PixelBuilder {
  final Image image;
  final ImageFormat format;
  private final Simplifier code;
  private final Nodes nodes;
  private final AccessBuilder accesses;
  private final Allocation allocation;
  private final ChannelType type;

  PixelBuilder(Simplifier code, AccessBuilder accesses, Allocation allocation) {
    this.code = code;
    this.nodes = code.nodes;
    this.accesses = accesses;
    this.allocation = allocation;
    image = Objects.requireNonNull(allocation.image());
    format = ImageFormat.of(image);
    type = format.type();
    if (type.isPacked() || format.order().isSrgb()) {
      throw new Unvectorizable("a rare image format");
    }
  }

  /** The width, height or depth. */
  Node size(int axis) {
    boolean exists =
        axis < ImageBounds.dimensions(image) || (axis == 2 && ImageBounds.isArray(image));
    return exists
        ? Intervals.bound(
            query(
                "size" + axis, of -> axis == 0 ? of.width() : axis == 1 ? of.height() : of.depth()),
            1,
            Integer.MAX_VALUE)
        : nodes.ofInt(1);
  }

  private Node query(String name, ToLongFunction<Image> question) {
    long handle = allocation.pointer();
    return accesses.invariant(
        Kind.I32,
        List.of(name, handle),
        g ->
            question.applyAsLong(
                Objects.requireNonNull(Objects.requireNonNull(g.allocation(handle)).image())));
  }

  Node contains(List<Node> position) {
    Node inside = nodes.ofInt(1);
    for (int axis = 0; axis < position.size(); axis++) {
      inside = code.apply("AND", code.apply("ULT", position.get(axis), size(axis)), inside);
    }
    return inside;
  }

  private Node offset(List<Node> position) {
    Node row = code.apply("MUL", position.get(1), query("rowPitch", Image::rowPitch));
    Node slice = code.apply("MUL", position.get(2), query("slicePitch", Image::slicePitch));
    return code.apply(
        "ADD",
        code.apply("MUL", position.get(0), image.pixelSize()),
        code.apply("ADD", row, slice));
  }

  /** The bits of each component of the colour at a position inside. */
  List<Node> read(List<Node> position) {
    List<Node> channels =
        accesses.readPixel(allocation, offset(position), type.cell(), format.order().channels());
    List<Node> colour = new ArrayList<>();
    for (int component = 0; component < ChannelOrder.COMPONENTS; component++) {
      int channel = format.order().channelOf(component);
      colour.add(
          channel < 0 ? nodes.ofInt(format.border(component)) : decode(channels.get(channel)));
    }
    return colour;
  }

  private Node decode(Node word) {
    if (type == ChannelType.FLOAT || type.isInteger()) {
      return word;
    }
    if (type == ChannelType.HALF_FLOAT) {
      return code.compute(
          Opcode.F32_TO_BITS, nodes.pure(NodeType.FROM_HALF, Kind.F32, null, 0, word));
    }
    // A product with the inverse in two parts rounds as the quotient does, for numbers this short.
    double inverse = 1.0 / type.largest(0);
    Node level = code.compute(Opcode.I32_TO_F32, word);
    Node rest = code.apply("MUL", level, nodes.floating(Kind.F32, inverse - (float) inverse));
    Node value = code.function(NodeType.FMA, 0, level, nodes.floating(Kind.F32, inverse), rest);
    return code.compute(
        Opcode.F32_TO_BITS,
        type.isSigned()
            ? code.function(NodeType.MAX, 0, value, nodes.floating(Kind.F32, -1))
            : value);
  }

  void write(List<Node> position, List<Node> colour) {
    List<Node> channels = new ArrayList<>();
    for (int channel = 0; channel < format.order().channels(); channel++) {
      channels.add(encode(colour.get(format.order().componentOf(channel))));
    }
    accesses.writePixel(allocation, offset(position), type.cell(), channels);
  }

  private Node encode(Node bits) {
    if (type.size() == Integer.BYTES) {
      return bits;
    }
    Node value = code.compute(Opcode.F32_FROM_BITS, bits);
    if (type == ChannelType.HALF_FLOAT) {
      return nodes.pure(NodeType.TO_HALF, Kind.I32, null, 0, value);
    }
    Node largest = nodes.ofInt(type.largest(0));
    if (type.isInteger() && !type.isSigned()) {
      return code.extreme(NodeType.UNSIGNED_MIN, bits, largest);
    }
    Node scaled = code.apply("MUL", value, nodes.floating(Kind.F32, (double) largest.bits));
    Node level =
        type.isInteger()
            ? bits
            : code.compute(
                Opcode.F32_TO_I32,
                code.function(NodeType.ROUND, NumberConversions.TO_NEAREST, scaled));
    return code.extreme(
        NodeType.MAX,
        code.extreme(NodeType.MIN, level, largest),
        nodes.ofInt(type.isSigned() ? ~largest.bits : 0));
  }
}
