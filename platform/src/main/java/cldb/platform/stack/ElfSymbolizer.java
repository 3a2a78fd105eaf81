package cldb.platform.stack;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import net.fornwall.jelf.ElfFile;
import net.fornwall.jelf.ElfSection;
import net.fornwall.jelf.ElfSymbol;

/** Names addresses in an ELF file: by a tool if there is one, or else by its table of symbols. */
final class ElfSymbolizer implements Symbolizer {
  /** The three words of a note, and the name "GNU". */
  private static final int NOTE_HEADER_BYTES = 16;

  private record Function(long start, long size, String name) {}

  private final List<Function> functions;
  private final Symbolizer tool;

  private ElfSymbolizer(List<Function> functions, Symbolizer tool) {
    this.functions = functions;
    this.tool = tool;
  }

  /** Knows nothing if the file is gone or was built again, since its lines would be wrong. */
  static Symbolizer open(Binary binary, List<List<String>> tools) {
    try {
      Path path = Path.of(binary.path());
      if (Files.isRegularFile(path)) {
        ElfFile elf = read(path);
        if (binary.build().equals(buildOf(path, elf))) {
          return new ElfSymbolizer(functionsOf(elf), SymbolTool.start(tools, path));
        }
      }
    } catch (IOException | RuntimeException _) {
      // JElf has no single exception for a damaged file. Its frames show as addresses.
    }
    return _ -> List.of();
  }

  /** Where addr2line has no line it names the nearest function, also if that has ended before. */
  @Override
  public List<Symbol> at(long address) {
    List<Symbol> symbols = tool.at(address);
    if (symbols.stream().anyMatch(symbol -> symbol.line() > 0)) {
      return symbols;
    }
    Optional<Function> holder =
        functions.stream()
            .filter(
                function -> address >= function.start && address - function.start < function.size)
            .findFirst();
    if (holder.isEmpty()) {
      return List.of();
    }
    return symbols.isEmpty() ? List.of(new Symbol(holder.get().name, "", 0)) : symbols;
  }

  @Override
  public void close() {
    tool.close();
  }

  /** Mapped, since libraries with debug info have gigabytes; a buffer holds two. */
  static ElfFile read(Path path) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      return ElfFile.from(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()));
    }
  }

  static String buildOf(Path path, ElfFile elf) throws IOException {
    ElfSection note = elf.firstSectionByName(".note.gnu.build-id");
    if (note == null) {
      return "@" + Files.getLastModifiedTime(path).toMillis();
    }
    byte[] bytes = note.getData();
    return HexFormat.of().formatHex(bytes, NOTE_HEADER_BYTES, bytes.length);
  }

  private static List<Function> functionsOf(ElfFile elf) {
    return Stream.of(elf.getSymbolTableSection(), elf.getDynamicSymbolTableSection())
        .filter(Objects::nonNull)
        .flatMap(table -> Arrays.stream(table.symbols))
        .filter(symbol -> symbol.getType() == ElfSymbol.STT_FUNC && symbol.st_size > 0)
        .filter(symbol -> symbol.st_name != 0)
        .map(symbol -> new Function(symbol.st_value, symbol.st_size, symbol.getName()))
        .toList();
  }
}
