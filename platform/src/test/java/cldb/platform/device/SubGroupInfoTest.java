package cldb.platform.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.platform.executor.DeviceException;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.SubGroupQuery;
import java.nio.file.Path;
import org.jocl.CL;
import org.junit.jupiter.api.Test;

class SubGroupInfoTest {
  @Test
  void theDriverGivesItsOwnAnswer() {
    try (OpenDevice device = Devices.choose("portable").open()) {
      DeviceKernel kernel = device.build("kernel void k() {}", "", Path.of("")).kernel("k");
      int count = SubGroupQuery.SUB_GROUP_COUNT_FOR_NDRANGE.code();
      long[] group = {8, 2};
      // PoCL has sub-groups since its version 4.
      if (Bytes.string(device.info(CL.CL_DEVICE_EXTENSIONS)).contains("cl_khr_subgroups")) {
        long subGroups = kernel.subGroupInfo(count, group, 1)[0];
        assertTrue(subGroups >= 1 && subGroups <= 16, "" + subGroups);
      } else {
        assertEquals(
            CL.CL_INVALID_OPERATION,
            assertThrows(DeviceException.class, () -> kernel.subGroupInfo(count, group, 1)).code());
      }
    }
  }
}
