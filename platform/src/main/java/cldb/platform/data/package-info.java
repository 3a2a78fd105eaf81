/**
 * The contents of buffers and images as typed numbers, and as {@code .npy} and {@code .png} files.
 * A bad file is an {@link java.io.IOException} whose message is for the user. Uses the front end's
 * types and the engine's images.
 */
@NullMarked
package cldb.platform.data;

import org.jspecify.annotations.NullMarked;
