package cldb.platform.report;

import cldb.engine.fault.Check;

/** The checks of a host's calls, in which no kernel's code has a part. */
public enum HostCheck implements Check {
  API_ERROR("api-error", true, "Failed OpenCL API call"),
  LEAK("leak", false, "OpenCL object that the host never released");

  private final String id;
  private final boolean onByDefault;
  private final String description;

  HostCheck(String id, boolean onByDefault, String description) {
    this.id = id;
    this.onByDefault = onByDefault;
    this.description = description;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public boolean isOnByDefault() {
    return onByDefault;
  }

  @Override
  public String description() {
    return description;
  }
}
