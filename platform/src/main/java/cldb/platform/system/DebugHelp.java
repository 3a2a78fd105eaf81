package cldb.platform.system;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The debug info of one executable or library, as Windows' dbghelp.dll reads it from the PDB file.
 * That library is for one thread at a time, whichever file it is asked about.
 */
public final class DebugHelp implements AutoCloseable {
  /** A function; the file is empty and the line 0 where there is no debug info. */
  public record Place(String function, String file, int line) {}

  private static final Win32 LIBRARY = new Win32("dbghelp.dll");
  private static final long BASE = 0x1000_0000;

  /**
   * Plain names, lines, both widths, no dialogs, and no symbol server, which could take minutes.
   */
  private static final int OPTIONS = 0x2 | 0x10 | 0x2000 | 0x200 | 0x8_0000 | 0x1000;

  /** The nearest export is seldom the function that holds an address. */
  private static final int IS_EXPORT = 0x200;

  // Sizes and offsets in SYMBOL_INFOW and IMAGEHLP_LINEW64.
  private static final int SYMBOL_BYTES = 88;
  private static final int SYMBOL_FLAGS = 40;
  private static final int SYMBOL_NAME_ROOM = 80;
  private static final int SYMBOL_NAME = 84;
  private static final int NAME_CHARACTERS = 2000;
  private static final int LINE_BYTES = 40;
  private static final int LINE_NUMBER = 16;
  private static final int LINE_FILE = 24;

  private static long lastSession = 1L << 30;

  /** Stands where the library expects a process, for which any number that is unique will do. */
  private final long session;

  private final MemorySegment symbol =
      Win32.words((SYMBOL_BYTES + 2 * NAME_CHARACTERS) / Long.BYTES);
  private final MemorySegment line = Win32.words(LINE_BYTES / Long.BYTES);
  private final MemorySegment unused = Win32.words(1);

  private DebugHelp(long session) {
    this.session = session;
    symbol.set(JAVA_INT, 0, SYMBOL_BYTES);
    symbol.set(JAVA_INT, SYMBOL_NAME_ROOM, NAME_CHARACTERS);
    line.set(JAVA_INT, 0, LINE_BYTES);
  }

  /** Looks for the PDB file where the binary says, and beside it. */
  public static DebugHelp open(Path binary) throws IOException {
    LIBRARY.call("SymSetOptions", OPTIONS);
    var help = new DebugHelp(++lastSession);
    LIBRARY.require("SymInitializeW", help.session, binary.resolveSibling("."), 0);
    if (LIBRARY.pointer("SymLoadModuleExW", help.session, 0, binary, 0, BASE, 0, 0, 0) == 0) {
      IOException failure = Win32.failure();
      help.close();
      throw failure;
    }
    return help;
  }

  /** The function at an offset from the binary's start, then those that it is inlined into. */
  public List<Place> at(long offset) {
    long address = BASE + offset;
    var places = new ArrayList<Place>();
    int inlined = LIBRARY.call("SymAddrIncludeInlineTrace", session, address);
    MemorySegment first = Win32.words(1);
    if (inlined > 0
        && LIBRARY.call("SymQueryInlineTrace", session, address, 0, address, address, first, unused)
            != 0) {
      for (int i = 0; i < inlined; i++) {
        int context = first.get(JAVA_INT, 0) + i;
        found(
                LIBRARY.call("SymFromInlineContextW", session, address, context, unused, symbol),
                LIBRARY.call(
                    "SymGetLineFromInlineContextW", session, address, context, 0, unused, line))
            .ifPresent(places::add);
      }
    }
    found(
            LIBRARY.call("SymFromAddrW", session, address, unused, symbol),
            LIBRARY.call("SymGetLineFromAddrW64", session, address, unused, line))
        .ifPresent(places::add);
    return places;
  }

  private Optional<Place> found(int hasSymbol, int hasLine) {
    if (hasSymbol == 0 || (symbol.get(JAVA_INT, SYMBOL_FLAGS) & IS_EXPORT) != 0) {
      return Optional.empty();
    }
    String function = symbol.getString(SYMBOL_NAME, UTF_16LE);
    return Optional.of(
        hasLine == 0
            ? new Place(function, "", 0)
            : new Place(
                function,
                Win32.textAt(line.get(JAVA_LONG, LINE_FILE)),
                line.get(JAVA_INT, LINE_NUMBER)));
  }

  @Override
  public void close() {
    LIBRARY.call("SymCleanup", session);
  }
}
