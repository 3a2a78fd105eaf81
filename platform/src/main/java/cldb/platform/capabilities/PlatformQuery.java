package cldb.platform.capabilities;

import cldb.platform.report.Version;
import cldb.platform.spec.Bytes;
import java.util.List;

/** The values of {@code cl_platform_info}, in the order of their numbers, with cldb's answers. */
public enum PlatformQuery {
  PROFILE,
  VERSION,
  NAME,
  VENDOR,
  EXTENSIONS,
  HOST_TIMER_RESOLUTION,
  NUMERIC_VERSION,
  EXTENSIONS_WITH_VERSION;

  /** What the platform is called. */
  public static final String PLATFORM_NAME = "cldb";

  private static final List<String> PLATFORM_EXTENSIONS = List.of("cl_khr_icd");

  /** The bytes that the host is given. */
  byte[] answer() {
    return switch (this) {
      case PROFILE -> Bytes.text("FULL_PROFILE");
      case VERSION -> Bytes.text("OpenCL 3.0 cldb " + Version.current());
      case NAME, VENDOR -> Bytes.text(PLATFORM_NAME);
      case EXTENSIONS -> Bytes.text(String.join(" ", PLATFORM_EXTENSIONS));
      case HOST_TIMER_RESOLUTION -> Bytes.longs(1);
      case NUMERIC_VERSION -> Bytes.ints(NameVersions.number(300));
      case EXTENSIONS_WITH_VERSION -> NameVersions.encode(PLATFORM_EXTENSIONS, 100);
    };
  }
}
