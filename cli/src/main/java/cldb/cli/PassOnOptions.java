package cldb.cli;

import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;

/** Leaves the options that a command does not know among its parameters, for the compiler. */
final class PassOnOptions implements IModelTransformer {
  @Override
  public CommandSpec transform(CommandSpec spec) {
    spec.parser()
        .unmatchedOptionsArePositionalParams(true)
        .posixClusteredShortOptionsAllowed(false);
    return spec;
  }
}
