package cldb.platform.wire;

/**
 * Memory behind a pointer parameter that the driver sends along with a call, to save a round trip.
 *
 * @param parameter the index of the pointer
 * @param counter the index of the parameter that counts the elements, or {@link #ONE_ELEMENT}
 * @param unit the bytes of one element
 */
public record Attachment(int parameter, int counter, int unit) {
  /** Stands for a counter where there is none. */
  public static final int ONE_ELEMENT = -1;

  static final int MAX_BYTES = 4096;

  /** The bytes that come with a call. This is the driver's rule too. */
  int size(long[] words) {
    long size = unit * (counter == ONE_ELEMENT ? 1 : words[counter] & 0xffff_ffffL);
    return words[parameter] == 0 || size > MAX_BYTES ? 0 : (int) size;
  }
}
