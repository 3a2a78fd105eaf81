package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.frontend.source.Spelling;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.platform.data.Elements;
import cldb.platform.data.Scalars;
import cldb.platform.launchfile.SimFile.Word;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One header of a {@code .sim} file, with the values that follow it. */
final class SimArgument {
  private static final List<String> SETTINGS = List.of("size", "fill", "range");
  private static final List<String> FLAGS = List.of("null", "noinit", "dump", "hex", "ro", "wo");

  private final Word place;
  private final List<Word> values;

  /** From each setting or flag to what follows its equals sign. */
  private final Map<String, String> header = new HashMap<>();

  private @Nullable ScalarType statedType;

  SimArgument(Word place, List<Word> words, List<Word> values) {
    this.place = place;
    this.values = values;
    words.forEach(this::readHeaderWord);
    long sources = List.of("fill", "range", "noinit", "null").stream().filter(this::has).count();
    if (sources + (values.isEmpty() ? 0 : 1) > 1) {
      throw place.error("give only one of fill, range, noinit, null and a list of values");
    }
    if (has("ro") && has("wo")) {
      throw place.error("an argument cannot be both ro and wo");
    }
  }

  Argument bind(Variable parameter, ArgumentBinding binding) {
    Type type = parameter.type();
    if (type instanceof ImageType || type instanceof OpaqueType) {
      throw place.error("a .sim file cannot give " + ArgumentBinding.declaration(parameter));
    }
    if (!(type instanceof PointerType pointer)) {
      byte[] bytes = binding.valueBytes(parameter);
      if (size() != bytes.length) {
        throw place.error(
            "%s has %d bytes, not %d"
                .formatted(ArgumentBinding.declaration(parameter), bytes.length, size()));
      }
      fill(numbers(parameter, type, MemorySegment.ofArray(bytes)));
      return new Argument.Value(bytes);
    }
    if (pointer.space() == AddressSpace.LOCAL) {
      return new Argument.LocalMemory(size());
    }
    // OpenCL has no empty buffer, so Oclgrind passes a null pointer.
    if (has("null") || size() == 0) {
      return new Argument.NullPointer();
    }
    Buffer buffer = binding.allocate(size(), place::error);
    if (has("noinit")) {
      buffer.markUnset();
    }
    Elements numbers = numbers(parameter, pointer.pointee(), buffer.segment());
    fill(numbers);
    binding.addMemory(parameter, numbers);
    if (has("dump")) {
      binding.outputs.add((out, _) -> dump(parameter.name(), numbers, out));
    }
    return new Argument.Memory(
        buffer, has("ro") ? Access.READ_ONLY : has("wo") ? Access.WRITE_ONLY : Access.READ_WRITE);
  }

  private void readHeaderWord(Word word) {
    for (ScalarType scalar : ScalarType.values()) {
      if (word.text().equals(scalar.toString())) {
        statedType = scalar;
        return;
      }
    }
    String[] parts = word.text().split("=", 2);
    List<String> known = parts.length == 2 ? SETTINGS : FLAGS;
    if (!known.contains(parts[0])) {
      throw word.error(
          "unknown '" + word.text() + "' in a header" + Spelling.suggestion(parts[0], known));
    }
    if (header.put(parts[0], parts.length == 2 ? parts[1] : "") != null) {
      throw word.error("'" + parts[0] + "' is given twice");
    }
  }

  private boolean has(String key) {
    return header.containsKey(key);
  }

  private long size() {
    String size = header.getOrDefault("size", "");
    if (!size.equals("0") && !size.matches(SimFile.POSITIVE_NUMBER)) {
      throw place.error("this header needs size=BYTES");
    }
    return Long.parseLong(size);
  }

  /** Oclgrind sees plain scalars, so a 3-vector's padding is one of the numbers. */
  private Elements numbers(Variable parameter, Type declared, MemorySegment memory) {
    Type type = statedType == null ? declared.componentType() : statedType;
    if (!(type instanceof ScalarType)) {
      throw place.error(
          "the header of "
              + ArgumentBinding.declaration(parameter)
              + " needs a type, such as uchar");
    }
    if (memory.byteSize() % type.size() != 0) {
      throw place.error(memory.byteSize() + " bytes are not a whole number of " + type);
    }
    return new Elements(type, memory);
  }

  private void fill(Elements numbers) {
    ScalarType type = (ScalarType) numbers.type();
    String fill = header.get("fill");
    String range = header.get("range");
    if (fill != null) {
      numbers.set(0, bits(fill, type, place));
      Patterns.repeatFirst(numbers);
    } else if (range != null) {
      fillRange(range.split(":", -1), type, numbers);
    } else if (!has("noinit")) {
      checkCount(values.size(), numbers);
      for (int n = 0; n < values.size(); n++) {
        numbers.set(n, bits(values.get(n).text(), type, values.get(n)));
      }
    }
  }

  private void fillRange(String[] parts, ScalarType type, Elements numbers) {
    if (parts.length != 3) {
      throw place.error("expected range=START:STEP:END");
    }
    ScalarType wide = type.isFloating() ? ScalarType.DOUBLE : ScalarType.LONG;
    long start = bits(parts[0], type.isFloating() ? wide : type, place);
    long step = bits(parts[1], wide, place);
    long end = bits(parts[2], type.isFloating() ? wide : type, place);
    double first = Scalars.toReal(wide, start);
    double stride = Scalars.toReal(wide, step);
    double span = type.isFloating() ? Scalars.toReal(wide, end) - first : (double) (end - start);
    checkCount(Math.round(span / stride) + 1, numbers);
    for (long n = 0; n < numbers.count(); n++) {
      numbers.set(
          n,
          type.isFloating()
              ? Scalars.fromReal(type, first + (double) n * stride)
              : start + n * step);
    }
  }

  private void checkCount(long given, Elements numbers) {
    if (given != numbers.count()) {
      throw place.error(
          "size=%d needs %d values of %s, but %d are given"
              .formatted(size(), numbers.count(), numbers.type(), Math.max(0, given)));
    }
  }

  private long bits(String text, ScalarType type, Word at) {
    String numeral =
        has("hex") && type.isInteger() ? text.replaceFirst("^([+-]?)(0[xX])?", "$10x") : text;
    // C++ streams let -1 stand for the greatest unsigned number.
    boolean wraps = type.isInteger() && text.startsWith("-");
    return Numerals.bits(numeral, wraps ? ScalarType.integer(type.size(), true) : type)
        .orElseThrow(
            () -> at.error("expected " + Numerals.describe(type) + ", but found '" + text + "'"));
  }

  private void dump(String name, Elements numbers, Consumer<String> out) {
    out.accept("\nArgument '" + name + "': " + size() + " bytes\n");
    Outputs.print(numbers.count(), n -> "  " + name + "[" + n + "] = " + text(numbers, n), out);
    out.accept("\n");
  }

  private String text(Elements numbers, long n) {
    ScalarType type = numbers.typeOf(n);
    long bits = numbers.get(n);
    if (type.isFloating()) {
      return Scalars.sixDigits(Scalars.toReal(type, bits));
    }
    if (!has("hex")) {
      return Scalars.text(type, bits);
    }
    // Oclgrind widens a char to an int first.
    long shown = type == ScalarType.CHAR ? ScalarType.UINT.wrap(bits) : unsigned(type).wrap(bits);
    return ("0x%0" + 2 * type.size() + "x").formatted(shown);
  }

  private static ScalarType unsigned(ScalarType type) {
    return ScalarType.integer(type.size(), false);
  }
}
