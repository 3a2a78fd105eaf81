package cldb.platform.stack;

import cldb.platform.stack.Symbolizer.Symbol;
import cldb.platform.system.OperatingSystem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Chooses a symbolizer for each binary, and keeps the latest ones and their answers. */
public final class Symbolizers {
  /** Each may be a process that holds a binary's debug info, so they are few and soon closed. */
  private static final int MAX_OPEN = 8;

  private static final int OPEN_SECONDS = 30;

  private static final int MAX_REMEMBERED = 1 << 14;

  private record Address(Binary binary, long address) {}

  private static final SequencedMap<Binary, Symbolizer> OPEN = new LinkedHashMap<>();
  private static final SequencedMap<Address, List<Symbol>> REMEMBERED = new LinkedHashMap<>();

  private Symbolizers() {}

  static synchronized List<Symbol> at(Binary binary, long address) {
    if (REMEMBERED.size() > MAX_REMEMBERED) {
      REMEMBERED.pollFirstEntry();
    }
    return REMEMBERED.computeIfAbsent(
        new Address(binary, address), _ -> symbolizerOf(binary).at(address));
  }

  /** Ends the tools that are running. A later question starts them again. */
  public static synchronized void closeAll() {
    OPEN.values().forEach(Symbolizer::close);
    OPEN.clear();
  }

  private static Symbolizer symbolizerOf(Binary binary) {
    if (OPEN.isEmpty()) {
      CompletableFuture.delayedExecutor(OPEN_SECONDS, TimeUnit.SECONDS)
          .execute(Symbolizers::closeAll);
    }
    Symbolizer known = OPEN.get(binary);
    Symbolizer symbolizer = known != null ? known : open(binary);
    OPEN.putLast(binary, symbolizer);
    if (OPEN.size() > MAX_OPEN) {
      OPEN.pollFirstEntry().getValue().close();
    }
    return symbolizer;
  }

  private static Symbolizer open(Binary binary) {
    return OperatingSystem.IS_WINDOWS
        ? PdbSymbolizer.open(binary)
        : ElfSymbolizer.open(binary, SymbolTool.ALL);
  }
}
