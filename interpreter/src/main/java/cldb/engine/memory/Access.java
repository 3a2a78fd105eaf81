package cldb.engine.memory;

/** What kernels may do with some memory. */
public enum Access {
  READ_WRITE,
  READ_ONLY,
  WRITE_ONLY
}
