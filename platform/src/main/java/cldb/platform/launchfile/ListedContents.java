package cldb.platform.launchfile;

import cldb.frontend.types.Type;
import cldb.platform.data.Elements;
import cldb.platform.data.Member;
import cldb.platform.data.NumberLayout;
import java.util.List;
import java.util.Optional;

/** {@code values}: an array of elements, of rows of numbers, or of all the elements' numbers. */
final class ListedContents implements InitialContents {
  private final Attribute values;
  private final Type type;
  private final List<Attribute> items;

  /** Whether the items are the components or fields of elements, one after the other. */
  private final boolean isFlat;

  private final long count;

  ListedContents(Attribute values, Type type) {
    this.values = values;
    this.type = type;
    if (!values.json().isJsonArray() || values.elements().isEmpty()) {
      throw values.expected("an array with at least one element");
    }
    Attribute first = values.elements().getFirst();
    boolean isRows = Member.isNumber(type) && first.json().isJsonArray();
    items =
        isRows
            ? values.elements().stream().flatMap(row -> row.elements().stream()).toList()
            : values.elements();
    isFlat = !Member.isNumber(type) && first.json().isJsonPrimitive() && !JsonValues.isBytes(first);
    long each = isFlat ? new NumberLayout(type).count() : 1;
    if (each == 0 || items.isEmpty() || items.size() % each != 0) {
      throw values.error(items.size() + " numbers are not a whole number of " + type);
    }
    count = items.size() / each;
  }

  @Override
  public Optional<Long> bytes() {
    return Optional.of(BufferArguments.bytesOf(count, type.size()));
  }

  @Override
  public void fill(Elements target) {
    InitialContents.checkFit(values, bytes().orElseThrow(), target);
    for (int i = 0; i < items.size(); i++) {
      if (isFlat) {
        target.set(i, JsonValues.bits(items.get(i), target.typeOf(i)));
      } else {
        JsonValues.store(items.get(i), type, target.memory(), i * type.size());
      }
    }
  }
}
