package cldb.platform.api;

import cldb.platform.executor.DeviceException;
import cldb.platform.executor.RealDevice;
import cldb.platform.spec.ClException;
import java.util.function.Consumer;

/**
 * A limit that the device states. The engine keeps to its own. Real devices often take more than
 * they state, so they are asked, and cldb only explains their refusal.
 */
final class StatedLimit {
  private StatedLimit() {}

  /**
   * Throws the refusal, unless a real device passes a trial of what the call asks for.
   *
   * @param trial makes the same thing on the device, and frees it again
   */
  static void passed(Call call, ClException refusal, Consumer<RealDevice> trial) {
    RealDevice real = call.client.platform.device.real();
    if (real == null) {
      throw refusal;
    }
    try {
      trial.accept(real);
    } catch (DeviceException _) {
      throw refusal;
    }
  }
}
