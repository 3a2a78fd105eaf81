package cldb.platform.wire;

/**
 * Memory behind a pointer parameter that the driver sends along with a call, to save a round trip.
 *
 * @param parameter the index of the pointer
 * @param counter the index of the parameter that counts the elements, or {@link #ONE_ELEMENT}
 * @param unit the bytes of one element in a 64-bit host: 1, or those of some words
 */
public record Attachment(int parameter, int counter, int unit) {
  /** Stands for a counter where there is none. */
  public static final int ONE_ELEMENT = -1;

  private static final int MAX_BYTES = 4096;

  /** The same in a host whose words have this size. */
  Attachment forWords(int wordBytes) {
    return new Attachment(parameter, counter, unit == 1 ? 1 : unit / Long.BYTES * wordBytes);
  }

  /** The bytes that come with a call. This is the driver's rule too. */
  int size(long[] words) {
    long size = unit * (counter == ONE_ELEMENT ? 1 : words[counter] & 0xffff_ffffL);
    return words[parameter] == 0 || size > MAX_BYTES ? 0 : (int) size;
  }
}
