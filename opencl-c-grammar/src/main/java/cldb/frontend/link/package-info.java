/**
 * Joins the functions and variables of a program's sources, and follows the calls between them.
 * Uses the source, types, tree and rules packages.
 */
@NullMarked
package cldb.frontend.link;

import org.jspecify.annotations.NullMarked;
