package cldb.platform.spec;

import java.util.List;

/** The bits of {@code cl_map_flags} and {@code cl_mem_migration_flags}. */
public final class MapFlags {
  public static final long READ = 1;
  public static final long WRITE_INVALIDATE_REGION = 1 << 2;

  public static final Flags NAMES =
      new Flags("CL_MAP_", List.of("READ", "WRITE", "WRITE_INVALIDATE_REGION"));
  public static final Flags MIGRATION_NAMES =
      new Flags("CL_MIGRATE_MEM_OBJECT_", List.of("HOST", "CONTENT_UNDEFINED"));

  private MapFlags() {}
}
