package cldb.platform.data;

import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.platform.data.NumberLayout.Slot;
import java.lang.foreign.MemorySegment;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Memory seen as an array of some type, and as the numbers in its elements, which are counted
 * through all of them without padding. Bytes after the last whole element are left out.
 */
public final class Elements {
  /** Elements with more numbers than this are too rare to keep a table for. */
  private static final int MOST_TABULATED = 4096;

  private final Type type;
  private final MemorySegment memory;
  private final NumberLayout layout;
  private final long perElement;
  private final long stride;
  private final Slot @Nullable [] slots;

  /** Sees memory as elements of a type; a type of no size, such as {@code void}, as bytes. */
  public Elements(Type type, MemorySegment memory) {
    this.type = sized(type);
    this.memory = memory;
    this.layout = new NumberLayout(this.type);
    this.perElement = layout.count();
    this.stride = this.type.size();
    this.slots =
        perElement > MOST_TABULATED
            ? null
            : LongStream.range(0, perElement).mapToObj(layout::slot).toArray(Slot[]::new);
  }

  /** Returns the type, or {@code uchar} if it has no size. */
  public static Type sized(Type type) {
    return type.size() == 0 ? ScalarType.UCHAR : type;
  }

  public Type type() {
    return type;
  }

  public MemorySegment memory() {
    return memory;
  }

  public NumberLayout layout() {
    return layout;
  }

  /** Returns how many whole elements there are. */
  public long count() {
    return memory.byteSize() / stride;
  }

  /** Returns how many numbers all the elements have. */
  public long numbers() {
    return count() * perElement;
  }

  /** Returns the type of a number. */
  public ScalarType typeOf(long number) {
    return slot(number).type();
  }

  /** Returns where a number lies in the memory. */
  public long offsetOf(long number) {
    return (perElement == 1 ? number : number / perElement) * stride + slot(number).offset();
  }

  /** Returns a number's bits, as {@link Scalars} holds them. */
  public long get(long number) {
    return Scalars.load(typeOf(number), memory, offsetOf(number));
  }

  /** Sets a number's bits. */
  public void set(long number, long bits) {
    Scalars.store(typeOf(number), memory, offsetOf(number), bits);
  }

  /** Returns what selects a number in source, such as {@code [3].y}. */
  public String selector(long number) {
    return "[" + number / perElement + "]" + layout.selector(number % perElement);
  }

  /** Writes an element: {@code 7}, {@code (1, 2.5)} for a vector, {@code {x = 1, y = 2}}. */
  public String text(long element) {
    return text(type, element * stride);
  }

  private String text(Type of, long offset) {
    if (Member.isNumber(of)) {
      ScalarType scalar = Member.scalarOf(of);
      return Scalars.text(scalar, Scalars.load(scalar, memory, offset));
    }
    var parts =
        of.components() > 1 ? new StringJoiner(", ", "(", ")") : new StringJoiner(", ", "{", "}");
    for (Member member : Member.of(of)) {
      String label = of instanceof StructType ? member.selector().substring(1) + " = " : "";
      parts.add(label + text(member.type(), offset + member.offset()));
    }
    return parts.toString();
  }

  private Slot slot(long number) {
    long within = perElement == 1 ? 0 : number % perElement;
    return slots == null ? layout.slot(within) : slots[(int) within];
  }
}
