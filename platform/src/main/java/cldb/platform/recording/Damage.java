package cldb.platform.recording;

/** What is wrong with a recording's contents. Whoever knows the place makes a message of it. */
final class Damage extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Damage(String what) {
    super(what);
  }

  static void unless(boolean holds, String what) {
    if (!holds) {
      throw new Damage(what);
    }
  }
}
