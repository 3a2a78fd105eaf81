package cldb.platform.spec;

/** The bits of {@code cl_device_svm_capabilities} that the engine can live up to. */
public final class SvmCapabilities {
  private static final long COARSE_GRAIN_BUFFER = 1;
  public static final long FINE_GRAIN_BUFFER = 1 << 1;
  public static final long OF_ENGINE = COARSE_GRAIN_BUFFER | FINE_GRAIN_BUFFER;

  private SvmCapabilities() {}
}
