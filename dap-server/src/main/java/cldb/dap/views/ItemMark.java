package cldb.dap.views;

/** What is notable about an item, in rising order. The editor knows each by its ordinal. */
enum ItemMark {
  ABSENT,
  PLAIN,
  CHANGED,
  NOT_FINITE,
  FAULT
}
