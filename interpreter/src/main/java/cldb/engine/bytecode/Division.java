package cldb.engine.bytecode;

/** Integer division that never throws: a zero divisor gives zero. */
public final class Division {
  private Division() {}

  public static int divide(int a, int b) {
    return b == 0 ? 0 : a / b;
  }

  public static long divide(long a, long b) {
    return b == 0 ? 0 : a / b;
  }

  public static int remainder(int a, int b) {
    return b == 0 ? 0 : a % b;
  }

  public static long remainder(long a, long b) {
    return b == 0 ? 0 : a % b;
  }

  public static int divideUnsigned(int a, int b) {
    return b == 0 ? 0 : Integer.divideUnsigned(a, b);
  }

  public static long divideUnsigned(long a, long b) {
    return b == 0 ? 0 : Long.divideUnsigned(a, b);
  }

  public static int remainderUnsigned(int a, int b) {
    return b == 0 ? 0 : Integer.remainderUnsigned(a, b);
  }

  public static long remainderUnsigned(long a, long b) {
    return b == 0 ? 0 : Long.remainderUnsigned(a, b);
  }
}
