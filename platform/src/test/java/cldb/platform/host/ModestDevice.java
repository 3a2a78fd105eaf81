package cldb.platform.host;

import cldb.platform.executor.DeviceKernel;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.executor.RealDevice;
import cldb.platform.spec.Bytes;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.jocl.CL;

/** A real device that states lower limits than it has, as NVIDIA's driver does. */
final class ModestDevice {
  private static final Map<Integer, byte[]> ANSWERS =
      Map.of(
          CL.CL_KERNEL_WORK_GROUP_SIZE, Bytes.longs(256),
          CL.CL_DEVICE_MAX_WORK_ITEM_SIZES, Bytes.longs(1024, 1024, 64),
          CL.CL_DEVICE_LOCAL_MEM_SIZE, Bytes.longs(1024),
          CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE, Bytes.longs(32 << 20),
          CL.CL_DEVICE_MEM_BASE_ADDR_ALIGN, Bytes.ints(4096 * Byte.SIZE),
          CL.CL_DEVICE_IMAGE2D_MAX_WIDTH, Bytes.longs(256));

  private ModestDevice() {}

  static RealDevice of(RealDevice real) {
    return modest(RealDevice.class, real);
  }

  private static <T> T modest(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> {
              if (method.getName().matches("info|workGroupInfo")
                  && ANSWERS.containsKey(arguments[0])) {
                return ANSWERS.get(arguments[0]);
              }
              try {
                return switch (method.invoke(real, arguments)) {
                  case DeviceProgram program -> modest(DeviceProgram.class, program);
                  case DeviceKernel kernel -> modest(DeviceKernel.class, kernel);
                  case null -> null;
                  case Object other -> other;
                };
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
