package cldb.platform.log;

import cldb.platform.executor.Region;

/** Some bytes of the host's. The region counts from the address. */
public record HostArea(long address, Region region) {}
