package cldb.frontend.check;

import cldb.frontend.preprocess.MacroTable;
import cldb.frontend.source.Spelling;
import cldb.frontend.symbols.Predeclared;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.symbols.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Guesses what an unknown name was meant to be. Each guess is the end of a message, or empty. */
final class Suggestions {
  /** Each guess looks at every name of the program, and only the first errors are read. */
  private static final int MOST_GUESSES = 20;

  private static final List<String> KEYWORDS =
      List.of(
          "void",
          "bool",
          "char",
          "short",
          "int",
          "long",
          "half",
          "float",
          "double",
          "unsigned",
          "kernel",
          "__kernel",
          "global",
          "__global",
          "const");

  /** Names from C's library and from CUDA, with what OpenCL C has in their place. */
  private static final Map<String, String> FOREIGN =
      Map.ofEntries(
          Map.entry("int8_t", "char"),
          Map.entry("uint8_t", "uchar"),
          Map.entry("int16_t", "short"),
          Map.entry("uint16_t", "ushort"),
          Map.entry("int32_t", "int"),
          Map.entry("uint32_t", "uint"),
          Map.entry("int64_t", "long"),
          Map.entry("uint64_t", "ulong"),
          Map.entry("nullptr", "NULL"),
          Map.entry("__global__", "__kernel"),
          Map.entry("__shared__", "__local"),
          Map.entry("__constant__", "__constant"),
          Map.entry("__syncthreads", "barrier"),
          Map.entry("threadIdx", "get_local_id"),
          Map.entry("blockIdx", "get_group_id"),
          Map.entry("blockDim", "get_local_size"),
          Map.entry("gridDim", "get_num_groups"));

  private final SourceChecker source;
  private int guesses;

  Suggestions(SourceChecker source) {
    this.source = source;
  }

  String forType(String name) {
    return takeGuess() ? among(source.symbols.names(Symbol.TypeName.class), name) : "";
  }

  String forName(String name) {
    if (!takeGuess()) {
      return "";
    }
    Set<String> known = source.symbols.names(Symbol.class);
    known.addAll(source.builtins.names());
    known.addAll(source.macros.namesAt(MacroTable.LATEST));
    return among(known, name);
  }

  /** Counts a guess, and tells whether it is still allowed. */
  private boolean takeGuess() {
    return ++guesses <= MOST_GUESSES;
  }

  private String among(Set<String> known, String name) {
    known.addAll(KEYWORDS);
    String meant = FOREIGN.get(name);
    if (source.symbols.find(name, true) instanceof Symbol.TypeName(Qualified tagged)) {
      meant = tagged.type().toString();
    } else if (name.startsWith("cl_") && known.contains(name.substring("cl_".length()))) {
      meant = name.substring("cl_".length());
    } else if (name.startsWith("make_")
        && Predeclared.NAMES.containsKey(name.substring("make_".length()))) {
      meant = "(" + name.substring("make_".length()) + ")(...)";
    }
    return meant == null ? Spelling.suggestion(name, known) : "; did you mean '" + meant + "'?";
  }
}
