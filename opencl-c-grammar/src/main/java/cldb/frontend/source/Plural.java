package cldb.frontend.source;

/** Numbers with their nouns, for messages. */
public final class Plural {
  private Plural() {}

  /** Such as "1 argument" or "3 arguments". */
  public static String of(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Such as "1 byte" or "12 bytes". */
  public static String bytes(long number) {
    return of(number, "byte");
  }
}
