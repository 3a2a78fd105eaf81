package cldb.debugger.value;

import cldb.debugger.DebugException;
import cldb.debugger.Value;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.AtomicType;
import cldb.frontend.types.EnumType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.frontend.types.VoidType;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Writes one value on one line. A large one is cut short, and opens into its parts. */
final class ValueText {
  private static final int MAX_LENGTH = 100;
  private static final int MAX_DEPTH = 3;
  private static final String UNINITIALIZED = " (uninitialized)";
  private static final Pattern NOT_FINITE = Pattern.compile("((?:^|, ?)-?)(nan|inf)(?=,|$)");

  private final Value.Radix radix;
  private final StringBuilder out = new StringBuilder();

  ValueText(Value.Radix radix) {
    this.radix = radix;
  }

  /**
   * An editor offers a value's text for editing, so what comes back may have its form and notes.
   */
  static String asExpression(String edited, Type type) {
    String text = edited.replace(UNINITIALIZED, "").strip();
    if (text.startsWith("{")) {
      throw new DebugException("open this value and set its parts, or assign another " + type);
    }
    if (type instanceof PointerType) {
      return text.replaceFirst(" \\((outside its )?\\d+ bytes?\\).*", "");
    }
    String bare =
        type instanceof VectorType
            ? text.replaceFirst("^\\(([^()]*)\\)$", "$1")
            : text.replaceFirst("^(-?\\d\\w*) ('.+'|\\(\\w+\\))$", "$1");
    Type component = type instanceof VectorType vector ? vector.element() : type;
    if (!(component instanceof ScalarType scalar && scalar.isFloating())) {
      return bare;
    }
    return NOT_FINITE
        .matcher(bare)
        .replaceAll(word -> word.group(1) + (word.group(2).equals("nan") ? "NAN" : "INFINITY"));
  }

  String of(KernelValue value) {
    write(value, 0);
    return out.toString();
  }

  private void write(KernelValue value, int depth) {
    switch (value.valueType()) {
      case VoidType _ -> out.append("void");
      case VectorType _ -> writeVector(value);
      case StructType _ -> writeParts(value.parts().iterator(), true, depth);
      case ArrayType array -> {
        writeParts(
            LongStream.range(0, array.length()).mapToObj(value::element).iterator(), false, depth);
        out.append(depth == 0 ? string(value) : "");
      }
      case PointerType pointer -> {
        out.append(PointerText.of(value.bits(), pointer, value.frame()));
        // A string literal's name is its text already.
        if (depth == 0 && pointer.space() == AddressSpace.CONSTANT && out.charAt(0) != '"') {
          out.append(string(value));
        }
        markIfUninitialized(value);
      }
      case ImageType _ -> out.append(PointerText.ofImage(value.bits(), value.frame()));
      case OpaqueType opaque ->
          out.append(opaque == OpaqueType.SAMPLER ? PointerText.ofSampler(value.bits()) : "event");
      case ScalarType _, EnumType _, AtomicType _ -> {
        writeNumber(value);
        out.append(note(value, depth));
        markIfUninitialized(value);
      }
    }
  }

  private void writeNumber(KernelValue value) {
    out.append(NumberText.of((ScalarType) value.valueType().representation(), value.bits(), radix));
  }

  private void writeVector(KernelValue vector) {
    String separator = "(";
    for (KernelValue component : vector.parts()) {
      out.append(separator);
      writeNumber(component);
      markIfUninitialized(component);
      separator = ", ";
    }
    out.append(')');
  }

  private void writeParts(Iterator<KernelValue> parts, boolean named, int depth) {
    out.append('{');
    while (parts.hasNext()) {
      if (out.length() > MAX_LENGTH || depth >= MAX_DEPTH) {
        out.append("...");
        break;
      }
      KernelValue part = parts.next();
      out.append(named ? part.name() + " = " : "");
      write(part, depth + 1);
      out.append(parts.hasNext() ? ", " : "");
    }
    out.append('}');
  }

  private static String note(KernelValue value, int depth) {
    if (value.valueType() instanceof EnumType type) {
      long number = type.representation().wrap(value.bits());
      return type.enumerators().stream()
          .filter(enumerator -> enumerator.value() == number)
          .map(enumerator -> " (" + enumerator.name() + ")")
          .findFirst()
          .orElse("");
    }
    boolean isCharacter = depth == 0 && value.valueType() == ScalarType.CHAR;
    String character = isCharacter ? NumberText.character(value.bits()) : "";
    return character.isEmpty() ? "" : " '" + character + "'";
  }

  /** The text that an array of char or a pointer to char holds, if it is text. */
  private static String string(KernelValue chars) {
    long count = chars.elementCount();
    if (count == 0 || chars.element(0).valueType() != ScalarType.CHAR) {
      return "";
    }
    var text = new StringBuilder();
    for (long i = 0; i < count && text.length() <= MAX_LENGTH; i++) {
      long code = chars.element(i).bits();
      if (code == 0) {
        return text.isEmpty() ? "" : " \"" + text + "\"";
      }
      if (NumberText.character(code).isEmpty()) {
        return "";
      }
      text.append(NumberText.character(code));
    }
    return text.length() > MAX_LENGTH ? " \"" + text + "\"..." : "";
  }

  private void markIfUninitialized(KernelValue value) {
    if (value.storage().isUninitialized(value.valueType(), value.frame())) {
      out.append(UNINITIALIZED);
    }
  }
}
