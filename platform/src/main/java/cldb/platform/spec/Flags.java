package cldb.platform.spec;

import java.util.List;
import java.util.StringJoiner;

/**
 * The names of the bits of one of OpenCL's bit fields, from the lowest. An empty name is a bit that
 * has none.
 */
public record Flags(String prefix, List<String> names) {
  /** The flags as a host would write them. */
  public String spell(long bits) {
    StringJoiner text = new StringJoiner(" | ").setEmptyValue("0");
    for (int bit = 0; bit < names.size(); bit++) {
      if ((bits & known() & 1L << bit) != 0) {
        text.add(prefix + names.get(bit));
      }
    }
    if ((bits & ~known()) != 0) {
      text.add("0x" + Long.toHexString(bits & ~known()));
    }
    return text.toString();
  }

  /** The bits that have names. */
  public long known() {
    long mask = 0;
    for (int bit = 0; bit < names.size(); bit++) {
      mask |= names.get(bit).isEmpty() ? 0 : 1L << bit;
    }
    return mask;
  }
}
