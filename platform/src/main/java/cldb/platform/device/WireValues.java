package cldb.platform.device;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of a request or an answer, to be taken in their order. */
final class WireValues {
  private final Iterator<@Nullable Object> values;

  WireValues(List<@Nullable Object> values) {
    this.values = values.iterator();
  }

  <T> @Nullable T nextOrNull(Class<T> type) {
    return type.cast(values.next());
  }

  <T> T next(Class<T> type) {
    return Objects.requireNonNull(nextOrNull(type));
  }

  int nextInt() {
    return next(Integer.class);
  }

  long nextLong() {
    return next(Long.class);
  }

  String nextText() {
    return next(String.class);
  }

  <T> List<T> nextList(Class<T> type) {
    List<?> list = next(List.class);
    return list.stream().map(type::cast).toList();
  }

  Map<String, String> nextTexts() {
    Map<?, ?> map = next(Map.class);
    Map<String, String> texts = new LinkedHashMap<>();
    map.forEach((key, text) -> texts.put((String) key, (String) text));
    return texts;
  }
}
