/**
 * The user's files: which are open, which include which, the options that each is built with, and
 * their analyses. For one thread. Uses the text package, the front end and the platform.
 */
@NullMarked
package cldb.lsp.project;

import org.jspecify.annotations.NullMarked;
