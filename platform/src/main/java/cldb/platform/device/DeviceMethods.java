package cldb.platform.device;

import cldb.platform.executor.DeviceKernel;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.executor.RealDevice;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Numbers the methods of the executor's interfaces, alike in cldb and in a device's process. */
final class DeviceMethods {
  private static final List<Method> METHODS =
      Stream.of(RealDevice.class, DeviceProgram.class, DeviceKernel.class, DeviceMemory.class)
          .flatMap(
              type ->
                  Stream.of(type.getDeclaredMethods())
                      .sorted(Comparator.comparing(Method::getName)))
          .toList();

  private static final Map<Method, Integer> NUMBERS =
      METHODS.stream().collect(Collectors.toMap(method -> method, METHODS::indexOf));

  private DeviceMethods() {}

  static int numberOf(Method method) {
    return Objects.requireNonNull(NUMBERS.get(method));
  }

  static Method numbered(int number) {
    return METHODS.get(number);
  }
}
