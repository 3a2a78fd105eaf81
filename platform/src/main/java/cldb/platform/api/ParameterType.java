package cldb.platform.api;

/** How a parameter of an API function is passed, and how a trace shows it. */
enum ParameterType {
  UINT(true, 0),
  INT(true, 0),
  BOOL(true, 0),
  /** A 32-bit number that has a name, such as {@code CL_DEVICE_NAME}. */
  NAME(true, 0),
  SIZE(false, 0),
  HANDLE(false, 0),
  POINTER(false, 0),
  TEXT(false, 0),
  MEMFLAGS(false, 0),
  MAPFLAGS(false, 0),
  QUEUEFLAGS(false, 0),
  MIGRATIONFLAGS(false, 0),
  DEVICETYPE(false, 0),
  /** An array of sizes. This and the other arrays name their counter in brackets. */
  SIZES(false, Long.BYTES),
  HANDLES(false, Long.BYTES),
  BYTES(false, 1),
  /** A pointer to three sizes. */
  TRIPLE(false, 3 * Long.BYTES);

  /** Whether the upper half of its word is garbage. */
  final boolean narrow;

  /** The bytes of one element, for memory that travels with the call. */
  final int unit;

  ParameterType(boolean narrow, int unit) {
    this.narrow = narrow;
    this.unit = unit;
  }
}
