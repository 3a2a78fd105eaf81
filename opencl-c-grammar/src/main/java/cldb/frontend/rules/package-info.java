/**
 * What the language says about typed values, whatever their syntax and scope: promotions,
 * constants, swizzles and overloads. Uses the source, types, builtin and tree packages.
 */
@NullMarked
package cldb.frontend.rules;

import org.jspecify.annotations.NullMarked;
