package cldb.frontend.types;

import java.util.Locale;

/** Samplers and events, held in 64 bits. A sampler's bits are its {@code CLK_} flags. */
public enum OpaqueType implements Type {
  SAMPLER,
  EVENT;

  @Override
  public long size() {
    return Long.BYTES;
  }

  @Override
  public int alignment() {
    return Long.BYTES;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT) + "_t";
  }
}
