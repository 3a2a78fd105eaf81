package cldb.debugger.buffers;

import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.platform.data.Member;
import java.util.HashMap;
import java.util.Map;

/** Declares a program's types again, with the same layout, for a source that lacks them. */
final class Typedefs {
  private final Map<Type, String> names = new HashMap<>();
  private final StringBuilder text = new StringBuilder();

  /** A name for a type, which {@link #text} declares if the language does not. */
  String nameOf(Type type) {
    if (type instanceof VectorType) {
      return type.toString();
    }
    if (Member.isNumber(type)) {
      return Member.scalarOf(type).toString();
    }
    String name = names.get(type);
    if (name == null) {
      String base =
          type instanceof ArrayType array ? nameOf(array.element()) : unionLike((StructType) type);
      name = "cldb_type" + names.size();
      names.put(type, name);
      String length = type instanceof ArrayType array ? "[" + array.length() + "]" : "";
      text.append("typedef %s %s%s;\n".formatted(base, name, length));
    }
    return name;
  }

  String text() {
    return text.toString();
  }

  /** Each member stands after padding of its own, whatever attributes and unions put it there. */
  private String unionLike(StructType struct) {
    var members = new StringBuilder();
    for (Member member : Member.named(struct)) {
      String name = member.selector().substring(1);
      String padding =
          member.offset() == 0 ? "" : "char cldb_before_%s[%d];".formatted(name, member.offset());
      if (member.type().size() > 0) {
        members.append(
            "struct __attribute__((packed)) { %s %s %s; }; "
                .formatted(padding, nameOf(member.type()), name));
      }
    }
    return "union { %schar cldb_bytes[%d]; }".formatted(members, struct.size());
  }
}
