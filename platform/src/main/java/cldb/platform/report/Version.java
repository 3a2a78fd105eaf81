package cldb.platform.report;

import java.util.Objects;

/** The version of cldb, from the manifest of its jar. */
public final class Version {
  private Version() {}

  /** Returns the version, or {@code "development"} when cldb runs from a folder of classes. */
  public static String current() {
    return Objects.requireNonNullElse(
        Version.class.getPackage().getImplementationVersion(), "development");
  }
}
