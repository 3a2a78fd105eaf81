package cldb.platform.spec;

/** Numbers as messages give them. A host's sizes are unsigned. */
public final class Words {
  private Words() {}

  /** Such as "1 byte" or "12 bytes". */
  public static String bytes(long size) {
    return count(size, "byte");
  }

  /** A number with its noun. */
  public static String count(long number, String noun) {
    return Long.toUnsignedString(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** Such as "0x7f00" or "NULL". */
  public static String address(long address) {
    return address == 0 ? "NULL" : "0x" + Long.toHexString(address);
  }

  /** Such as "(640, 480)". */
  public static String sizes(long... sizes) {
    StringBuilder text = new StringBuilder("(");
    for (long size : sizes) {
      text.append(text.length() > 1 ? ", " : "").append(Long.toUnsignedString(size));
    }
    return text + ")";
  }
}
