package cldb.platform.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.platform.device.InstalledDevice.Label;
import cldb.platform.executor.DeviceException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceChoiceTest {
  private static final List<Label> DEVICES =
      List.of(
          new Label(0, "pthread-znver3", "Portable Computing Language", "cpu"),
          new Label(1, "GeForce 4090", "NVIDIA CUDA", "gpu"),
          new Label(2, "GeForce 4090 D", "NVIDIA CUDA", "gpu"),
          new Label(3, "Arc A770", "Intel Graphics", "gpu"));

  @ParameterizedTest
  @CsvSource({"2, 2", "GPU, 1", "cpu, 0", "PORTABLE, 0", "pocl, 0", "770, 3", "geforce 4090, 1"})
  void picks(String choice, int index) {
    assertEquals(index, DeviceChoice.pick(choice, DEVICES).index());
  }

  @Test
  void listsTheCandidatesOfAmbiguousName() {
    assertEquals(
        """
        several devices fit 'nvidia'; choose one by its index:
          1: GeForce 4090 (gpu, NVIDIA CUDA)
          2: GeForce 4090 D (gpu, NVIDIA CUDA)\
        """,
        refusal("nvidia", DEVICES));
  }

  @Test
  void saysWhenNoneFits() {
    assertTrue(refusal("7", DEVICES).startsWith("no device fits '7'; there are:\n  0: pthread"));
    assertTrue(refusal("gpu", DEVICES.subList(0, 1)).startsWith("no device fits 'gpu'"));
    assertEquals(Devices.NONE, refusal("gpu", List.of()));
  }

  private static String refusal(String choice, List<Label> devices) {
    return assertThrows(DeviceException.class, () -> DeviceChoice.pick(choice, devices))
        .getMessage();
  }
}
