/** What cldb asks of the operating system beyond Java's own library. It uses nothing else. */
@NullMarked
package cldb.platform.system;

import org.jspecify.annotations.NullMarked;
