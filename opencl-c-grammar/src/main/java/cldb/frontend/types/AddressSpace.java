package cldb.frontend.types;

import java.util.Locale;

/** Where an object lives. Only pointers are {@link #GENERIC}. */
public enum AddressSpace {
  PRIVATE,
  GLOBAL,
  CONSTANT,
  LOCAL,
  GENERIC;

  /** The keyword, such as {@code __global}. */
  @Override
  public String toString() {
    return "__" + name().toLowerCase(Locale.ROOT);
  }
}
