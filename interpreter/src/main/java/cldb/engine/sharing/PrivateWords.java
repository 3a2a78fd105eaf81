package cldb.engine.sharing;

import cldb.engine.memory.Pointers;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What is known of the integers and pointers in a work-item's private memory. It never changes. */
final class PrivateWords {
  static final PrivateWords NONE = new PrivateWords(new TreeMap<>());

  /** Each store copies them all. */
  private static final int MOST = 256;

  /** By the pointer to each. None overlap. */
  private final NavigableMap<Long, Word> words;

  private record Word(int size, KnownValue value) {}

  private PrivateWords(NavigableMap<Long, Word> words) {
    this.words = words;
  }

  KnownValue get(long pointer, int size) {
    Word word = words.get(pointer);
    return word != null && word.size == size ? word.value : KnownValue.UNKNOWN;
  }

  /** The bytes must have been {@linkplain #without forgotten}. */
  PrivateWords with(long pointer, int size, KnownValue value) {
    if (words.size() == MOST || value.equals(KnownValue.UNKNOWN) || restsOnReading(value)) {
      return this;
    }
    NavigableMap<Long, Word> more = new TreeMap<>(words);
    more.put(pointer, new Word(size, value));
    return new PrivateWords(more);
  }

  /** Such a value would have to be forgotten at each return and each turn of a loop. */
  private static boolean restsOnReading(KnownValue value) {
    Index index = value.index();
    return index != null && index.terms.stream().anyMatch(term -> !term.digit().source().isFixed());
  }

  /** The same for the words that lie wholly in some bytes of another, and are copied. */
  PrivateWords withCopy(long pointer, PrivateWords before, long source, long size) {
    PrivateWords all = this;
    for (Map.Entry<Long, Word> entry : before.words.subMap(source, source + size).entrySet()) {
      Word word = entry.getValue();
      if (entry.getKey() + word.size <= source + size) {
        all = all.with(pointer + entry.getKey() - source, word.size, word.value);
      }
    }
    return all;
  }

  /** After a write of so many bytes. */
  PrivateWords without(KnownValue pointer, long size) {
    Set<Integer> targets = pointer.asPointer().targets();
    if (targets == null) {
      return NONE;
    }
    Index offset = pointer.index();
    return keeping(
        (at, word) ->
            !targets.contains(Pointers.id(at))
                || (offset != null
                    && (Pointers.offset(at) + word.size <= offset.min
                        || Pointers.offset(at) >= offset.max + size)));
  }

  PrivateWords without(Set<Long> pointers) {
    return keeping((at, _) -> !pointers.contains(at));
  }

  private PrivateWords keeping(BiPredicate<Long, Word> test) {
    NavigableMap<Long, Word> kept = words;
    for (Map.Entry<Long, Word> entry : words.entrySet()) {
      if (!test.test(entry.getKey(), entry.getValue())) {
        kept = kept.size() == words.size() ? new TreeMap<>(words) : kept;
        kept.remove(entry.getKey());
      }
    }
    return kept.size() == words.size() ? this : new PrivateWords(kept);
  }

  /** The pointers to those that another does not have just so. */
  Set<Long> changedIn(PrivateWords other) {
    Set<Long> changed = new HashSet<>();
    words.forEach(
        (at, word) -> {
          if (!word.value.equals(other.get(at, word.size))) {
            changed.add(at);
          }
        });
    return changed;
  }

  /** What holds for both. Pointers that are lost here have escaped when they were stored. */
  PrivateWords join(PrivateWords other) {
    PrivateWords both = this;
    if (!equals(other)) {
      Set<Long> changed = changedIn(other);
      both = without(changed);
      for (Map.Entry<Long, Word> entry : words.entrySet()) {
        long at = entry.getKey();
        Word word = entry.getValue();
        if (changed.contains(at)) {
          both = both.with(at, word.size, word.value.join(other.get(at, word.size)));
        }
      }
    }
    return both;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof PrivateWords that
            && words.size() == that.words.size()
            && changedIn(that).isEmpty());
  }

  @Override
  public int hashCode() {
    return words.size();
  }
}
