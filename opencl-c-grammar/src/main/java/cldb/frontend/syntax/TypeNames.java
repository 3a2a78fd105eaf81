package cldb.frontend.syntax;

import cldb.frontend.preprocess.NameTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** Which identifiers name types at the parser's position, as declarations and blocks go by. */
public final class TypeNames {
  private final NameTable names;
  private final BitSet types = new BitSet();

  /** The names whose meaning a still open scope has changed. */
  private final List<Integer> flipped = new ArrayList<>();

  private final Deque<Integer> scopeStarts = new ArrayDeque<>();

  public TypeNames(NameTable names) {
    this.names = names;
  }

  public void openScope() {
    scopeStarts.push(flipped.size());
  }

  public void closeScope() {
    for (int start = scopeStarts.pop(); flipped.size() > start; ) {
      types.flip(flipped.removeLast());
    }
  }

  /** Says what a name means until the innermost scope is closed. */
  public void declare(String name, boolean isType) {
    declare(names.intern(name).id(), isType);
  }

  void declare(int id, boolean isType) {
    if (types.get(id) != isType) {
      types.flip(id);
      flipped.add(id);
    }
  }

  boolean contains(int id) {
    return types.get(id);
  }
}
