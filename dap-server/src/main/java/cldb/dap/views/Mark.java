package cldb.dap.views;

/** What is notable about an item, in rising order. The editor knows each by its ordinal. */
enum Mark {
  ABSENT,
  PLAIN,
  CHANGED,
  NOT_FINITE,
  FAULT
}
