/** What can go wrong in a kernel, as plain values. May use the front end's sources. */
@NullMarked
package cldb.engine.fault;

import org.jspecify.annotations.NullMarked;
