package cldb.frontend.symbols;

import cldb.frontend.rules.Errors;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names in force. Local bindings also form a chain, whose head is a free snapshot of them. */
public final class Symbols {
  /** One declaration of a name. */
  public static final class Binding {
    public final String name;
    public final boolean isTag;
    public final Symbol symbol;
    public final @Nullable Span span;
    final int depth;
    final @Nullable Binding shadowed;
    final @Nullable Binding previousLocal;

    private Binding(String name, boolean isTag, Symbol symbol, @Nullable Span span, Symbols table) {
      this.name = name;
      this.isTag = isTag;
      this.symbol = symbol;
      this.span = span;
      this.depth = table.depth;
      this.shadowed = table.namespace(isTag).get(name);
      this.previousLocal = table.newestLocal;
    }

    /** The local bindings up to {@code newest}, oldest first. */
    public static List<Binding> chain(@Nullable Binding newest) {
      List<Binding> chain = new ArrayList<>();
      for (Binding binding = newest; binding != null; binding = binding.previousLocal) {
        chain.add(binding);
      }
      return chain.reversed();
    }
  }

  private final Map<String, Binding> ordinary = new HashMap<>();
  private final Map<String, Binding> tags = new HashMap<>();
  private @Nullable Binding newestLocal;
  private int depth;

  /** The language's own names lie outside the file's scope, so that a program may redefine them. */
  public Symbols(Map<String, Symbol> predeclared) {
    depth = -1;
    for (Map.Entry<String, Symbol> entry : predeclared.entrySet()) {
      bind(entry.getKey(), false, entry.getValue(), null);
    }
    depth = 0;
  }

  public boolean atFileScope() {
    return depth == 0;
  }

  public @Nullable Binding newestLocal() {
    return newestLocal;
  }

  public void open() {
    depth++;
  }

  public void close() {
    for (;
        newestLocal != null && newestLocal.depth == depth;
        newestLocal = newestLocal.previousLocal) {
      if (newestLocal.shadowed == null) {
        namespace(newestLocal.isTag).remove(newestLocal.name);
      } else {
        namespace(newestLocal.isTag).put(newestLocal.name, newestLocal.shadowed);
      }
    }
    depth--;
  }

  public @Nullable Symbol find(String name, boolean isTag) {
    Binding binding = namespace(isTag).get(name);
    return binding == null ? null : binding.symbol;
  }

  public @Nullable Binding binding(String name, boolean isTag) {
    return namespace(isTag).get(name);
  }

  /** The bindings that nothing hides, with those of tags last. */
  public List<Binding> visible() {
    List<Binding> all = new ArrayList<>(ordinary.values());
    all.addAll(tags.values());
    return all;
  }

  /** The name's binding if the innermost scope made it. */
  public @Nullable Binding findHere(String name, boolean isTag) {
    Binding binding = namespace(isTag).get(name);
    return binding != null && binding.depth == depth ? binding : null;
  }

  /** What a name means outside every function. */
  public @Nullable Symbol findAtFileScope(String name) {
    Binding binding = ordinary.get(name);
    while (binding != null && binding.depth > 0) {
      binding = binding.shadowed;
    }
    return binding == null ? null : binding.symbol;
  }

  /** Binds an identifier that the innermost scope must not have bound yet. */
  public void declare(String name, Symbol symbol, Span span) {
    Binding earlier = findHere(name, false);
    if (earlier != null) {
      throw Errors.redefinition(
          "'" + name + "' is already declared in this scope", span, earlier.span);
    }
    bind(name, false, symbol, span);
  }

  public void bind(String name, boolean isTag, Symbol symbol, @Nullable Span span) {
    Binding binding = new Binding(name, isTag, symbol, span, this);
    namespace(isTag).put(name, binding);
    if (depth > 0) {
      newestLocal = binding;
    }
  }

  public Set<String> names(Class<? extends Symbol> kind) {
    Set<String> names = new HashSet<>();
    for (Binding binding : ordinary.values()) {
      if (kind.isInstance(binding.symbol)) {
        names.add(binding.name);
      }
    }
    return names;
  }

  private Map<String, Binding> namespace(boolean isTag) {
    return isTag ? tags : ordinary;
  }
}
