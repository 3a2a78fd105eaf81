package cldb.engine.checks;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;

/** What the code of the overflow check calls, before the operator of the same name. */
public final class OverflowOperations {
  private OverflowOperations() {}

  public static void add(WorkItemContext item, int a, int b) {
    check(item, (long) a + b != a + b, a, '+', b, "int");
  }

  public static void add(WorkItemContext item, long a, long b) {
    check(item, ((a ^ (a + b)) & (b ^ (a + b))) < 0, a, '+', b, "long");
  }

  public static void subtract(WorkItemContext item, int a, int b) {
    check(item, (long) a - b != a - b, a, '-', b, "int");
  }

  public static void subtract(WorkItemContext item, long a, long b) {
    check(item, ((a ^ b) & (a ^ (a - b))) < 0, a, '-', b, "long");
  }

  public static void multiply(WorkItemContext item, int a, int b) {
    long product = (long) a * b;
    check(item, product != (int) product, a, '*', b, "int");
  }

  public static void multiply(WorkItemContext item, long a, long b) {
    check(item, Math.multiplyHigh(a, b) != (a * b) >> (Long.SIZE - 1), a, '*', b, "long");
  }

  public static void divide(WorkItemContext item, int a, int b) {
    check(item, a == Integer.MIN_VALUE && b == -1, a, '/', b, "int");
  }

  public static void divide(WorkItemContext item, long a, long b) {
    check(item, a == Long.MIN_VALUE && b == -1, a, '/', b, "long");
  }

  private static void check(
      WorkItemContext item, boolean overflows, long a, char operator, long b, String type) {
    if (overflows) {
      item.fault(
          CheckKind.OVERFLOW, () -> a + " " + operator + " " + b + " does not fit in " + type);
    }
  }
}
