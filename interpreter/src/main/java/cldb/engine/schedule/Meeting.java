package cldb.engine.schedule;

/** Why a work-item ends its turn, and whom it waits for. */
public enum Meeting {
  /** A barrier, for the whole work-group. */
  GROUP,
  /** A sub-group function, for the lanes that come the same way. */
  SUB_GROUP,
  /** A place where lanes fall into step, which the program does not ask for by name. */
  JOIN,
  /** The join that ends each turn of a loop which only waits for memory to change. */
  SPIN
}
