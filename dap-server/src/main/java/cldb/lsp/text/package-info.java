/**
 * Text as it is while being typed: positions, brackets and words of OpenCL C, and unfinished JSON.
 * Uses only the front end's source package.
 */
@NullMarked
package cldb.lsp.text;

import org.jspecify.annotations.NullMarked;
