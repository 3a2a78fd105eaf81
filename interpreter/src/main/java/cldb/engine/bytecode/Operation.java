package cldb.engine.bytecode;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A public static method of a public class, on int, long, float and double, which interpreted and
 * compiled code call.
 *
 * <p>A method whose first parameter is a {@link WorkItemContext} is contextual: it may touch
 * memory, print and fault. Any other must be pure and must not throw, since calls to it are moved,
 * repeated and dropped.
 */
public final class Operation {
  private static final Map<List<Object>, Operation> KNOWN = new ConcurrentHashMap<>();

  private final Method method;
  private final List<Kind> parameters;
  private final @Nullable Kind result;
  private final boolean contextual;

  private Operation(Method method, List<Kind> parameters) {
    this.method = method;
    this.parameters = parameters;
    this.result = method.getReturnType() == void.class ? null : Kind.of(method.getReturnType());
    this.contextual = method.getParameterCount() > parameters.size();
  }

  /** Finds the method by its name and its parameters, not counting a context. */
  public static Operation of(Class<?> owner, String name, List<Kind> parameters) {
    List<Kind> kinds = List.copyOf(parameters);
    return KNOWN.computeIfAbsent(
        List.of(owner, name, kinds), _ -> new Operation(find(owner, name, kinds), kinds));
  }

  private static Method find(Class<?> owner, String name, List<Kind> parameters) {
    List<Class<?>> pure = new ArrayList<>();
    parameters.forEach(kind -> pure.add(kind.javaType()));
    List<Class<?>> contextual = new ArrayList<>(pure);
    contextual.addFirst(WorkItemContext.class);
    for (Method method : owner.getMethods()) {
      if (method.getName().equals(name)) {
        List<Class<?>> types = Arrays.asList(method.getParameterTypes());
        if (types.equals(pure) || types.equals(contextual)) {
          return method;
        }
      }
    }
    throw new IllegalArgumentException(owner.getName() + " has no " + name + parameters);
  }

  public Method method() {
    return method;
  }

  public List<Kind> parameters() {
    return parameters;
  }

  public @Nullable Kind result() {
    return result;
  }

  public boolean isContextual() {
    return contextual;
  }

  public boolean isPerLaunch() {
    return contextual && method.isAnnotationPresent(PerLaunch.class);
  }

  @Override
  public String toString() {
    return method.getName();
  }
}
