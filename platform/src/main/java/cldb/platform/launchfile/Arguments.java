package cldb.platform.launchfile;

import cldb.engine.Argument;
import java.util.List;
import java.util.Map;

/** The arguments of a launch as written, which mean nothing until the kernel's types are known. */
sealed interface Arguments permits JsonArguments, SimArguments {
  /** Returns one argument for each parameter. */
  List<Argument> bind(ArgumentBinding binding);

  /** Returns the attributes that may name files to read or save. */
  default List<Attribute> memories() {
    return List.of();
  }

  /** Returns these arguments, changed by the attributes of a file or a request. */
  Arguments with(Map<String, Attribute> attributes);
}
