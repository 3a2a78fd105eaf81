package cldb.frontend.tree;

import cldb.frontend.profile.Profile;
import java.util.List;

/**
 * A whole program: one source, or several linked.
 *
 * @param functions those with a body, in source order
 * @param variables all of {@link Variable.Storage#PROGRAM} storage, string literals included
 * @param uniformWorkGroups whether the local size must divide the global size, as it must before
 *     OpenCL C 2.0 and under {@code -cl-uniform-work-group-size}
 * @param profile the device that it was compiled for
 */
public record TranslationUnit(
    List<FunctionDefinition> functions,
    List<Variable> variables,
    boolean uniformWorkGroups,
    Profile profile) {

  public List<FunctionDefinition> kernels() {
    return functions.stream().filter(FunctionDefinition::isKernel).toList();
  }
}
