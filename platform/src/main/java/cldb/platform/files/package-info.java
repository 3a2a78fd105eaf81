/** Writes files so that none is left half done, and explains file errors. Uses only the JDK. */
@NullMarked
package cldb.platform.files;

import org.jspecify.annotations.NullMarked;
