package cldb.platform.data;

import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A component of a vector, an element of an array or a field of a struct.
 *
 * @param selector what follows the whole in source: {@code .x}, {@code [3]} or {@code .mass}
 */
public record Member(String selector, Type type, long offset) {
  /**
   * Lists the members that hold a type's value, or none for a number. Those of an anonymous struct
   * count as its parent's, and a union's largest member stands for it.
   */
  public static List<Member> of(Type type) {
    return switch (type) {
      case VectorType vector -> components(vector);
      case ArrayType array -> elements(array);
      case StructType struct -> fields(struct, false);
      default -> List.of();
    };
  }

  /** Lists every field that has a name, with all the members of unions. */
  public static List<Member> named(StructType struct) {
    return fields(struct, true);
  }

  /** Tells whether a type is a single number. Enums, atomics and pointers are. */
  public static boolean isNumber(Type type) {
    return !(type instanceof VectorType || type instanceof ArrayType || type instanceof StructType);
  }

  /** Returns the scalar that holds a type which {@link #isNumber}. */
  public static ScalarType scalarOf(Type type) {
    return type.representation() instanceof ScalarType scalar ? scalar : ScalarType.ULONG;
  }

  private static List<Member> components(VectorType vector) {
    var components = new ArrayList<Member>();
    for (int i = 0; i < vector.components(); i++) {
      String name = "." + VectorType.componentName(i, vector.components());
      components.add(new Member(name, vector.element(), i * vector.element().size()));
    }
    return components;
  }

  private static List<Member> elements(ArrayType array) {
    return new AbstractList<>() {
      @Override
      public Member get(int i) {
        return new Member("[" + i + "]", array.element(), i * array.element().size());
      }

      @Override
      public int size() {
        return Math.clamp(array.length(), 0, Integer.MAX_VALUE);
      }
    };
  }

  private static List<Member> fields(StructType struct, boolean wholeUnions) {
    List<StructType.Field> fields = struct.fields();
    if (struct.isUnion() && !wholeUnions) {
      fields =
          fields.stream().max(Comparator.comparingLong(f -> f.type().size())).stream().toList();
    }
    var members = new ArrayList<Member>();
    for (StructType.Field field : fields) {
      if (field.name().isEmpty() && field.type() instanceof StructType anonymous) {
        for (Member inner : fields(anonymous, wholeUnions)) {
          members.add(new Member(inner.selector, inner.type, field.offset() + inner.offset));
        }
      } else {
        members.add(new Member("." + field.name(), field.type(), field.offset()));
      }
    }
    return members;
  }
}
