package cldb.frontend.profile;

/** A device's results where OpenCL leaves them open. */
public record DeviceArithmetic(
    Fusing fusing, Narrowed narrowed, OutOfRange outOfRange, ZeroDivisor zeroDivisor) {
  /** That of cldb's own device. */
  public static final DeviceArithmetic OWN =
      new DeviceArithmetic(Fusing.NEVER, Narrowed.NEITHER, OutOfRange.WRAP, ZeroDivisor.ZERO);

  /** Where a product that is added to something is not rounded first. */
  public enum Fusing {
    NEVER,
    /** Within one expression, as C allows. */
    EXPRESSIONS,
    /** Also where the product has been in a variable. */
    STATEMENTS
  }

  /** Which of {@code mul24} and {@code mad24} see only 24 bits of each factor. */
  public enum Narrowed {
    NEITHER,
    MUL24,
    BOTH
  }

  /** What a floating-point number becomes in an integer type that cannot hold it. */
  public enum OutOfRange {
    /** The nearest {@code int} or {@code long}, cut down to the type. */
    WRAP,
    /** The nearest value of the type, or for a narrow type that of 32 bits, cut down. */
    SATURATE,
    /**
     * The nearest value of the type, as NVIDIA has it. A cast to 8 bits goes through 16, and where
     * either type has 64 bits a NaN becomes the top bit.
     */
    PTX,
    /** The least {@code int} or {@code long}, cut down to the type, as x86 processors have it. */
    LEAST
  }

  /** What an integer division by zero gives, and its remainder. */
  public enum ZeroDivisor {
    ZERO,
    /** All bits set, or only 32 of them where a 64-bit dividend needs no more. */
    ONES
  }
}
