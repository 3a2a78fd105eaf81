package cldb.platform.api;

import cldb.platform.spec.ErrorCode;
import java.util.List;
import java.util.Optional;

/**
 * A family of OpenCL's constants whose numbers follow one another.
 *
 * @param first the number of the first
 */
record Codes<E extends Enum<E>>(String prefix, int first, List<E> members) {
  static <E extends Enum<E>> Codes<E> of(String prefix, int first, E[] members) {
    return new Codes<>(prefix, first, List.of(members));
  }

  Optional<E> find(long code) {
    return code >= first && code < first + members.size()
        ? Optional.of(members.get((int) (code - first)))
        : Optional.empty();
  }

  /** What a query asks for. Hosts probe with names from extensions, which is no problem. */
  E asked(Call call) {
    E member = find(call.get("param_name")).orElseThrow(ErrorCode.INVALID_VALUE::quietly);
    call.show("param_name", () -> prefix + member);
    return member;
  }

  /** The member that a parameter or a property names. */
  E chosen(String what, long code) {
    return find(code)
        .orElseThrow(
            () ->
                ErrorCode.INVALID_VALUE.because(
                    what
                        + " is 0x"
                        + Long.toHexString(code)
                        + ", which is not one of "
                        + members.stream().map(member -> prefix + member).toList()));
  }
}
