package cldb.platform.history;

import cldb.platform.log.LoggedMemory;

/** Bytes that no replay can make, as they lay in a memory from an offset on. */
record Patch(LoggedMemory memory, long offset, SavedBytes contents) {
  boolean isWhole() {
    return contents.size() == memory.size();
  }
}
