package cldb.frontend.preprocess;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Interns names straight from source characters, so that lexing makes no string twice. */
public final class NameTable {
  /** Large, unlike that of {@link String#hashCode}, under which generated names often collide. */
  private static final int MULTIPLIER = 0x01000193;

  private @Nullable Name[] buckets = new Name[2048];
  private int count;

  public Name intern(String text) {
    return intern(text.toCharArray(), 0, text.length());
  }

  Name intern(char[] chars, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = (hash ^ chars[i]) * MULTIPLIER;
    }
    for (Name name = buckets[bucket(hash)]; name != null; name = name.nextInBucket) {
      if (name.hash == hash && matches(name.text, chars, start, end)) {
        return name;
      }
    }
    if (count == buckets.length) {
      grow();
    }
    Name name = new Name(new String(chars, start, end - start), hash, count++);
    insert(name);
    return name;
  }

  List<Name> all() {
    List<Name> all = new ArrayList<>(count);
    for (Name first : buckets) {
      for (Name name = first; name != null; name = name.nextInBucket) {
        all.add(name);
      }
    }
    return all;
  }

  private static boolean matches(String text, char[] chars, int start, int end) {
    if (text.length() != end - start) {
      return false;
    }
    for (int i = start; i < end; i++) {
      if (text.charAt(i - start) != chars[i]) {
        return false;
      }
    }
    return true;
  }

  private int bucket(int hash) {
    return (hash ^ hash >>> 15) & (buckets.length - 1);
  }

  private void insert(Name name) {
    int bucket = bucket(name.hash);
    name.nextInBucket = buckets[bucket];
    buckets[bucket] = name;
  }

  private void grow() {
    List<Name> all = all();
    buckets = new Name[buckets.length * 4];
    all.forEach(this::insert);
  }
}
