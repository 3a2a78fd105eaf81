package cldb.platform.device;

import cldb.platform.device.InstalledDevice.Label;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The meaning of {@code --device}. */
final class DeviceChoice {
  private DeviceChoice() {}

  static Label pick(String choice, List<Label> devices) {
    if (devices.isEmpty()) {
      throw Devices.unavailable(Devices.NONE);
    }
    String wanted = choice.strip().toLowerCase(Locale.ROOT);
    // Digits are an index where there is one, and else part of a name such as "4090".
    for (Label device : devices) {
      if (wanted.equals(Integer.toString(device.index())) || wanted.equals(device.type())) {
        return device;
      }
    }
    boolean namesNothing = wanted.matches("\\d?|gpu|cpu");
    List<Label> fitting =
        devices.stream().filter(device -> !namesNothing && mentions(device, wanted)).toList();
    List<Label> exact =
        fitting.stream().filter(device -> device.name().equalsIgnoreCase(wanted)).toList();
    if (fitting.size() == 1 || exact.size() == 1) {
      return exact.isEmpty() ? fitting.getFirst() : exact.getFirst();
    }
    throw Devices.unavailable(
        fitting.isEmpty()
            ? "no device fits '" + choice + "'; there are:" + lines(devices)
            : "several devices fit '" + choice + "'; choose one by its index:" + lines(fitting));
  }

  private static boolean mentions(Label device, String wanted) {
    // Everybody calls it PoCL, but neither its platform nor its devices do.
    String nickname = device.platform().startsWith("Portable Computing Language") ? "pocl" : "";
    return Stream.of(device.name(), device.platform(), nickname)
        .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(wanted));
  }

  private static String lines(List<Label> devices) {
    return devices.stream().map(device -> "\n  " + device).collect(Collectors.joining());
  }
}
