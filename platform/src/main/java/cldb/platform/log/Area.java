package cldb.platform.log;

import cldb.platform.executor.Region;

/** Some bytes of a memory. The region counts from its first byte, also for a sub-buffer. */
public record Area(LoggedMemory memory, Region region) {}
