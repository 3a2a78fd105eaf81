package cldb.platform.stack;

import cldb.platform.system.DebugHelp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** Names addresses in a binary of Windows, by its PDB file. */
record PdbSymbolizer(DebugHelp help) implements Symbolizer {
  /** Knows nothing if the file is gone or was built again, since its lines would be wrong. */
  static Symbolizer open(Binary binary) {
    try {
      Path path = Path.of(binary.path());
      if (binary.build().equals("@" + Files.getLastModifiedTime(path).toMillis())) {
        return new PdbSymbolizer(DebugHelp.open(path));
      }
    } catch (IOException | InvalidPathException _) {
      // Its frames show as addresses.
    }
    return _ -> List.of();
  }

  @Override
  public List<Symbol> at(long address) {
    return help.at(address).stream()
        .map(place -> new Symbol(place.function(), place.file(), place.line()))
        .toList();
  }

  @Override
  public void close() {
    help.close();
  }
}
