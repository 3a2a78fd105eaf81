package cldb.engine.bytecode;

/**
 * What a register holds. Where a value travels as "bits", in a long, an I32 is sign-extended, an
 * F32 is its raw bits sign-extended, and an F64 is its raw bits.
 */
public enum Kind {
  I32(int.class),
  I64(long.class),
  F32(float.class),
  F64(double.class);

  private final Class<?> javaType;

  Kind(Class<?> javaType) {
    this.javaType = javaType;
  }

  public Class<?> javaType() {
    return javaType;
  }

  static Kind of(Class<?> javaType) {
    for (Kind kind : values()) {
      if (kind.javaType == javaType) {
        return kind;
      }
    }
    throw new IllegalArgumentException("no register holds a " + javaType);
  }
}
