/** The answers about OpenCL C, a class for each feature. Uses the text and project packages. */
@NullMarked
package cldb.lsp.kernel;

import org.jspecify.annotations.NullMarked;
