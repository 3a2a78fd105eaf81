package cldb.engine.bytecode;

/** What a work-item can ask about its place in the NDRange. Every answer is an I64. */
public enum Geometry {
  /** Ignores the dimension. */
  WORK_DIM,
  GLOBAL_SIZE,
  GLOBAL_OFFSET,
  GLOBAL_ID,
  /** Of this work-group, which at the edge of a non-uniform range is smaller than the others. */
  LOCAL_SIZE,
  ENQUEUED_LOCAL_SIZE,
  LOCAL_ID,
  NUM_GROUPS,
  GROUP_ID,
  /** The lanes of a full sub-group. Ignores the dimension. */
  SUB_GROUP_SIZE,
  /** The launch's place in its run. Only a debugger's expression asks for these two. */
  LAUNCH,
  /** Its place among the launches of its kernel. */
  NTH
}
