/** The types of OpenCL C and their layout on a 64-bit device. Uses no other package. */
@NullMarked
package cldb.frontend.types;

import org.jspecify.annotations.NullMarked;
