package cldb.debugger;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A variable, a part of one, or the result of an expression. It is read when it is shown. */
public interface Value {
  /** How integers are written. */
  enum Radix {
    DECIMAL,
    HEXADECIMAL
  }

  /** How a value is made up. */
  enum Form {
    /** A number, an enum, an image or anything else with no parts. */
    SINGLE,
    VECTOR,
    POINTER,
    ARRAY,
    /** A struct or a union. */
    RECORD
  }

  String name();

  Form form();

  /** The type, as OpenCL C writes it. */
  String type();

  /** One line: a scalar's bare number and perhaps a note, or a summary of the parts. */
  String text(Radix radix);

  /** An expression that yields this value in its frame. */
  Optional<String> expression();

  /** Components of a vector, or fields of a struct or union. */
  List<Value> members();

  /** The length of an array, or how many elements exist from a pointer on. */
  long elementCount();

  /** A page of the elements, cut short where they end. */
  List<Value> elements(long start, int count);

  /** What a pointer points to, or else where the value lies in memory. */
  OptionalLong address();

  /** Where the value is stored, unless it is a temporary. */
  Optional<DataPlace> place();

  /** As {@link #place}, but a pointer that never moves stands for the elements from it on. */
  Optional<DataPlace> placeToWatch();

  /** An array's or image's elements, those from a pointer on, or else the value alone. */
  BufferContents contents();

  /** Assigns the result of an OpenCL C expression, and returns the value as it is now. */
  Value assign(String expression);
}
