package cldb.engine.checks;

import cldb.engine.bytecode.Constant;
import java.util.ArrayList;
import java.util.List;

/** Numbers what a weaver has to tell its operations and no register holds, such as a name. */
final class Literals {
  private final List<Object> values = new ArrayList<>();

  Constant add(Object value) {
    values.add(value);
    return Constant.of(values.size() - 1);
  }

  <T> T get(int number, Class<T> type) {
    return type.cast(values.get(number));
  }
}
