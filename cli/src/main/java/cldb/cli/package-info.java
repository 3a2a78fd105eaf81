/**
 * The {@code cldb} command: one picocli class for each subcommand, listed in {@link
 * cldb.cli.Commands}. A command parses, wires the layers below together and prints; it may use
 * every other module.
 */
@NullMarked
package cldb.cli;

import org.jspecify.annotations.NullMarked;
