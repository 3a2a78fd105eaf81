package cldb.platform.stack;

/**
 * An executable or a library, as the host had loaded it.
 *
 * @param build tells it from a later file of that name: its build id in hexadecimal, or else
 *     {@code @} and the time of its last change in milliseconds
 */
record Binary(String path, String build) {}
