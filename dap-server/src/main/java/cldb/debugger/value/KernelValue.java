package cldb.debugger.value;

import cldb.debugger.BufferContents;
import cldb.debugger.DataPlace;
import cldb.debugger.DebugException;
import cldb.debugger.Value;
import cldb.debugger.Value.Radix;
import cldb.engine.bytecode.Components;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Register;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.platform.data.Elements;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * A typed value in a frame.
 *
 * @param path an expression for it, or empty when none names it
 */
record KernelValue(
    String name, String path, Type valueType, ValueStorage storage, FrameCursor frame)
    implements Value {
  private static final Pattern POSTFIX = Pattern.compile("[\\w.\\[\\]]+");

  @Override
  public String type() {
    return valueType.toString();
  }

  @Override
  public Form form() {
    return switch (valueType) {
      case VectorType _ -> Form.VECTOR;
      case PointerType _ -> Form.POINTER;
      case ArrayType _ -> Form.ARRAY;
      case StructType _ -> Form.RECORD;
      default -> Form.SINGLE;
    };
  }

  @Override
  public String text(Radix radix) {
    return new ValueText(radix).of(this);
  }

  @Override
  public Optional<String> expression() {
    return path.isEmpty() ? Optional.empty() : Optional.of(path);
  }

  @Override
  public List<Value> members() {
    return List.copyOf(parts());
  }

  @Override
  public long elementCount() {
    return switch (valueType) {
      case ArrayType array -> Math.max(0, array.length());
      case PointerType pointer when pointer.pointee().size() > 0 ->
          frame.bytesFrom(bits()).orElse(0L) / pointer.stride();
      default -> 0;
    };
  }

  @Override
  public List<Value> elements(long start, int count) {
    long end = Math.min(elementCount(), start + count);
    return LongStream.range(start, end).<Value>mapToObj(this::element).toList();
  }

  @Override
  public OptionalLong address() {
    if (valueType instanceof PointerType) {
      return frame.allocation(bits()).isPresent() ? OptionalLong.of(bits()) : OptionalLong.empty();
    }
    return storage instanceof ValueStorage.InMemory(long pointer)
        ? OptionalLong.of(pointer)
        : OptionalLong.empty();
  }

  @Override
  public Optional<DataPlace> place() {
    DataPlaces places = frame.access().places();
    String description = path.isEmpty() ? name : path;
    return switch (storage) {
      case ValueStorage.InMemory(long pointer) ->
          Optional.of(places.inMemory(description, valueType, pointer, frame));
      case ValueStorage.InRegisters(List<Register> components) ->
          Optional.of(places.inRegisters(description, valueType, components, frame));
      case ValueStorage.Temporary _ -> Optional.empty();
    };
  }

  @Override
  public Optional<DataPlace> placeToWatch() {
    if (!(valueType instanceof PointerType pointer) || elementCount() == 0 || mayMove()) {
      return place();
    }
    String elements = pathTo("[0]@" + elementCount());
    Type all = new ArrayType(pointer.pointee(), elementCount());
    return new KernelValue(name, elements, all, new ValueStorage.InMemory(bits()), frame).place();
  }

  /** Whether anything but its call or its declaration may store to it. */
  private boolean mayMove() {
    if (!(storage instanceof ValueStorage.InRegisters(List<Register> components))) {
      return true;
    }
    Function function = frame.codePoint().function();
    long stores =
        function.code().stream()
            .filter(instruction -> Instructions.targets(instruction).containsAll(components))
            .count();
    return stores > (function.parameters().containsAll(components) ? 0 : 1);
  }

  @Override
  public BufferContents contents() {
    if (valueType instanceof ImageType) {
      return BufferContents.ofImage(
          frame
              .allocation(bits())
              .map(Allocation::image)
              .orElseThrow(() -> new DebugException(name + " is no image")));
    }
    if (valueType instanceof ArrayType array) {
      return BufferContents.ofRow(array.element(), bytes());
    }
    if (valueType instanceof PointerType pointer) {
      Type element = Elements.sized(pointer.pointee());
      long room =
          frame
              .bytesFrom(bits())
              .orElseThrow(() -> new DebugException(name + " points to no memory"));
      Type all = new ArrayType(element, room / element.size());
      return new KernelValue(name, path, all, new ValueStorage.InMemory(bits()), frame).contents();
    }
    return new BufferContents(new Elements(valueType, bytes()), List.of());
  }

  /** A buffer's are not copied, since there may be gigabytes. */
  private MemorySegment bytes() {
    if (storage instanceof ValueStorage.InMemory(long pointer)) {
      Buffer buffer = frame.allocation(pointer).map(Allocation::buffer).orElse(null);
      if (buffer != null) {
        return buffer.segment().asSlice(frame.offsetOf(pointer), valueType.size());
      }
    }
    return MemorySegment.ofArray(storage.read(valueType, frame));
  }

  @Override
  public Value assign(String expression) {
    frame.access().requireEditable();
    storage.write(valueType, new FrameEvaluator(frame).bytesAs(valueType, expression), frame);
    frame.access().edited();
    return this;
  }

  /** The bits of a scalar, pointer or handle, as a register holds them. */
  long bits() {
    return Components.fromBytes(valueType, storage.read(valueType, frame))[0];
  }

  /** Components or fields. Those of an anonymous member stand among its parent's. */
  List<KernelValue> parts() {
    var parts = new ArrayList<KernelValue>();
    if (valueType instanceof VectorType vector) {
      for (int component = 0; component < vector.components(); component++) {
        String label = VectorType.componentName(component, vector.components());
        parts.add(member(label, vector.element(), component * vector.element().size()));
      }
    } else if (valueType instanceof StructType struct) {
      for (StructType.Field field : struct.fields()) {
        KernelValue member = member(field.name(), field.type(), field.offset());
        parts.addAll(field.name().isEmpty() ? member.parts() : List.of(member));
      }
    }
    return parts;
  }

  KernelValue element(long index) {
    String label = "[" + index + "]";
    Type type =
        valueType instanceof PointerType pointer
            ? pointer.pointee()
            : ((ArrayType) valueType).element();
    ValueStorage first =
        valueType instanceof PointerType ? new ValueStorage.InMemory(bits()) : storage;
    return new KernelValue(
        label, pathTo(label), type, first.part(index * type.size(), type), frame);
  }

  private KernelValue member(String label, Type type, long offset) {
    String memberPath = label.isEmpty() ? path : pathTo("." + label);
    return new KernelValue(label, memberPath, type, storage.part(offset, type), frame);
  }

  private String pathTo(String suffix) {
    if (path.isEmpty()) {
      return "";
    }
    String whole = FrameEvaluator.STRETCH.matcher(path).replaceFirst("&($1)");
    return (POSTFIX.matcher(whole).matches() ? whole : "(" + whole + ")") + suffix;
  }
}
