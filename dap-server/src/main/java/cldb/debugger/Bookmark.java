package cldb.debugger;

/** A place in the current run that {@link Motion.ToBookmark} goes to, from any stop. */
public interface Bookmark {}
