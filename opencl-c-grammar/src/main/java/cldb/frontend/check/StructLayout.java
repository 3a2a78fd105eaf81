package cldb.frontend.check;

import cldb.frontend.rules.Errors;
import cldb.frontend.source.Limits;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Places the members of one struct or union. */
final class StructLayout {
  private final StructType type;
  private final boolean packed;
  private final boolean isAnonymousMember;
  private final int largestBoundary;
  private final List<StructType.Field> fields = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private long size;
  private int alignment;

  /**
   * Begins with no members.
   *
   * @param packing that of {@code #pragma pack}, or 0
   * @param isAnonymousMember whether the names belong to an outer struct, which will check them
   */
  StructLayout(StructType type, Modifiers attributes, int packing, boolean isAnonymousMember) {
    this.isAnonymousMember = isAnonymousMember;
    this.largestBoundary = packing == 0 ? Integer.MAX_VALUE : packing;
    this.type = type;
    this.packed = attributes.packed;
    this.alignment = Math.max(1, attributes.alignment);
  }

  void add(String name, Qualified member, Modifiers attributes, Span span) {
    Type held = member.type();
    if (held instanceof ImageType
        || held instanceof OpaqueType
        || !(held.isComplete() || held instanceof ArrayType)) {
      throw Errors.type(
          "a member cannot have the "
              + (held.isComplete() ? "" : "incomplete ")
              + "type '"
              + member.name()
              + "'",
          span);
    }
    if (!fields.isEmpty() && !fields.getLast().type().isComplete()) {
      throw Errors.type("only the last member can be an array with no length", span);
    }
    int natural = packed || attributes.packed ? 1 : member.boundary();
    int boundary = Math.min(Math.max(natural, attributes.alignment), largestBoundary);
    StructType.Field field =
        new StructType.Field(name, member.declared(), type.isUnion() ? 0 : roundUp(size, boundary));
    if (!isAnonymousMember) {
      claimNames(field, span);
    }
    fields.add(field);
    size = Math.max(size, field.offset() + held.size());
    alignment = Math.max(alignment, boundary);
  }

  void finish(Span span) {
    if (size > Limits.OBJECT_BYTES) {
      throw Rejection.overLimit("the size of '" + type + "' in bytes", Limits.OBJECT_BYTES, span);
    }
    type.complete(fields, roundUp(size, alignment), alignment);
  }

  private void claimNames(StructType.Field field, Span span) {
    if (field.name().isEmpty() && field.type() instanceof StructType inner) {
      inner.fields().forEach(member -> claimNames(member, span));
    } else if (!names.add(field.name())) {
      throw Errors.redefinition("there is already a member '" + field.name() + "'", span, null);
    }
  }

  private static long roundUp(long offset, int boundary) {
    return Math.ceilDiv(offset, boundary) * boundary;
  }
}
