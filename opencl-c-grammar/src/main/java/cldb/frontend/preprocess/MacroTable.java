package cldb.frontend.preprocess;

import cldb.frontend.options.BuildOptions;
import cldb.frontend.profile.Dialect;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The macros of one source, with their history. Each definition or removal begins a new epoch, so
 * that a debugger's expression can be expanded as it would have been at any line.
 */
public final class MacroTable {
  /** What a name has meant since an epoch. */
  record Entry(@Nullable Macro macro, int epoch, @Nullable Entry earlier) {}

  /** The epoch that reading has reached, whichever that is. */
  public static final int LATEST = Integer.MAX_VALUE;

  private static final Entry NEVER_DEFINED = new Entry(null, 0, null);

  final Dialect dialect;
  private final NameTable names = new NameTable();
  private final Map<String, String> predefined;
  private final NavigableMap<Integer, Integer> packings = new TreeMap<>(Map.of(0, 0));
  private final NavigableMap<Integer, Boolean> contractions = new TreeMap<>(Map.of(0, true));
  private int epoch;
  private boolean hasEnabledHalf;

  @Nullable PreprocessorListener listener;

  /** Holds the macros that are predefined under the options; not those of {@code -D}. */
  public MacroTable(BuildOptions options, Dialect dialect) {
    this.dialect = dialect;
    predefined = PredefinedMacros.under(options, dialect);
  }

  /** Whether a pragma has asked for {@code cl_khr_fp16} on a device that does not state it. */
  public boolean hasEnabledHalf() {
    return hasEnabledHalf;
  }

  void enableHalf() {
    hasEnabledHalf = true;
  }

  public NameTable names() {
    return names;
  }

  /** The names of the macros in force at an epoch. */
  public Set<String> namesAt(int when) {
    Set<String> found = new HashSet<>(predefined.keySet());
    for (Name name : names.all()) {
      if (lookUp(name, when) != null) {
        found.add(name.text);
      }
    }
    return found;
  }

  /** The macros in force at an epoch. */
  public List<MacroDefinition> definitionsAt(int when) {
    List<MacroDefinition> found = new ArrayList<>();
    for (String name : namesAt(when)) {
      Macro macro = lookUp(names.intern(name), when);
      if (macro != null) {
        found.add(macro.definition(name));
      }
    }
    return found;
  }

  /** From now on, tells of what is done with these macros. */
  public void listen(PreprocessorListener editor) {
    listener = editor;
  }

  /** Tells a listener of a token that names a macro. */
  void mention(Token token, boolean defines) {
    if (listener != null && token.kind == Token.Kind.IDENTIFIER) {
      Macro macro = lookUp(token.name(), LATEST);
      Span spelling = token.spelling();
      if (macro != null && spelling != null) {
        listener.macroNamed(spelling, macro.definition(token.text), defines);
      }
    }
  }

  /** The largest alignment of a member under the {@code #pragma pack} of an epoch; 0 for none. */
  public int packingAt(int when) {
    return Objects.requireNonNull(packings.floorEntry(when)).getValue();
  }

  /**
   * Whether {@code #pragma OPENCL FP_CONTRACT} lets all of a function fuse, given the epochs of its
   * braces. The pragmas between those end here.
   */
  public boolean endContraction(int open, int close) {
    Map<Integer, Boolean> inside = contractions.subMap(open, false, close, true);
    boolean allowed =
        inside.isEmpty()
            ? Objects.requireNonNull(contractions.floorEntry(open)).getValue()
            : !inside.containsValue(false);
    inside.clear();
    return allowed;
  }

  void setContraction(boolean allowed) {
    contractions.put(++epoch, allowed);
  }

  void setPacking(int boundary) {
    packings.put(++epoch, boundary);
  }

  int epoch() {
    return epoch;
  }

  @Nullable Macro lookUp(Name name, int when) {
    Entry entry = history(name);
    while (entry.epoch > when && entry.earlier != null) {
      entry = entry.earlier;
    }
    return entry.macro;
  }

  /** Defines a macro, or with null removes it. */
  void set(Name name, @Nullable Macro macro) {
    name.macro = new Entry(macro, ++epoch, history(name));
  }

  /** A predefined macro is lexed when it is first met, since a kernel uses few of them. */
  private Entry history(Name name) {
    if (name.macro == null) {
      String body = predefined.get(name.text);
      if (body == null) {
        name.macro = NEVER_DEFINED;
      } else {
        Lexer lexer = new Lexer(SourceFile.of("<built-in>", body), names, new DiagnosticSink());
        name.macro = new Entry(Macro.parse(null, lexer.restOfLine(), lexer), 0, null);
      }
    }
    return name.macro;
  }
}
