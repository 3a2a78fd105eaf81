package cldb.cli.terminal;

import cldb.debugger.DebugException;
import cldb.debugger.Value;
import cldb.debugger.Value.Form;
import cldb.debugger.Value.Radix;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Writes one value on a line. Arrays and structs open in full, until enough numbers are shown. */
final class ValuePrinter {
  /** How many numbers one value shows unless the user asks for a length; gdb's own limit. */
  private static final int USUAL_NUMBERS = 200;

  private static final int MAX_ASKED_NUMBERS = 100_000;
  private static final Pattern HEXADECIMAL = Pattern.compile("\\b0x(\\p{XDigit}{1,16})\\b");

  private final String format;
  private int numbersLeft;

  private ValuePrinter(String format, int numbers) {
    if (!format.matches("[dxt]?")) {
      throw new DebugException("the formats are /d, /x and /t, which is binary");
    }
    this.format = format;
    this.numbersLeft = numbers;
  }

  /** The format is gdb's letter, or empty. */
  static String of(Value value, String format) {
    return new ValuePrinter(format, USUAL_NUMBERS).text(value);
  }

  /** Writes the elements from a pointer on. */
  static String ofElements(Value pointer, long count, String format) {
    return new ValuePrinter(format, MAX_ASKED_NUMBERS).elements(pointer, count);
  }

  /** Writes a value's type, and a struct's with its fields. */
  static String typeInFull(Value value) {
    var fields = new StringJoiner(" ", " { ", " }").setEmptyValue("");
    if (value.form() == Form.RECORD) {
      value.members().forEach(field -> fields.add(field.type() + " " + field.name() + ";"));
    }
    return value.type() + fields;
  }

  /** A pointer does not open, as it may lead to millions. */
  private String text(Value value) {
    if (value.form() == Form.ARRAY && value.elementCount() > 0) {
      return elements(value, value.elementCount());
    }
    if (value.form() != Form.RECORD) {
      numbersLeft--;
      return plain(value);
    }
    var fields = new StringJoiner(", ", "{", "}");
    value.members().forEach(field -> fields.add(field.name() + " = " + text(field)));
    return fields.toString();
  }

  private String plain(Value value) {
    return switch (format) {
      case "x" -> value.text(Radix.HEXADECIMAL);
      case "t" ->
          HEXADECIMAL
              .matcher(value.text(Radix.HEXADECIMAL))
              .replaceAll(hex -> Long.toBinaryString(Long.parseUnsignedLong(hex.group(1), 16)));
      default -> value.text(Radix.DECIMAL);
    };
  }

  private String elements(Value array, long count) {
    var parts = new StringJoiner(", ", "{", "}");
    long shown = 0;
    for (Value element : array.elements(0, Math.clamp(count, 0, Math.max(0, numbersLeft)))) {
      if (numbersLeft > 0) {
        parts.add(text(element));
        shown++;
      }
    }
    if (shown < count) {
      parts.add(shown < array.elementCount() ? "..." : "<end of the memory>");
    }
    return parts.toString();
  }
}
