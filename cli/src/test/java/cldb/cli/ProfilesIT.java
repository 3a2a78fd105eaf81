package cldb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs PoCL and clinfo. */
class ProfilesIT {
  @TempDir Path folder;

  private void writeLaunch(int size, String body) throws IOException {
    Files.writeString(folder.resolve("k.cl"), "kernel void k(global int *out) {\n" + body + "\n}");
    Files.writeString(
        folder.resolve("k.json"),
        """
        {"source": "k.cl", "globalSize": %d, "localSize": %d,
         "kernelArgs": {"out": {"count": 1, "print": true}}}
        """
            .formatted(size, size));
  }

  private Transcript shell(String line) throws Exception {
    return Transcript.ofShell(folder, line);
  }

  @Test
  void aCaptureCarriesItsProfile() throws Exception {
    writeLaunch(1, "printf(\"%d\\n\", __NV_CL_C_VERSION + mul24(24000000, 4 + *out));");
    Transcript result =
        shell("cldb run --like nvidia --capture c k.json && cldb run c/1-k/launch.json");
    assertThat(result.out()).isEqualTo("28891436\nout[0] = 0\n28891436\n");
    assertThat(result.err()).containsOnlyOnce("cl_nv_create_buffer");
  }

  @Test
  void aHostSeesTheLimitsAndItsRecordingCarriesTheProfile() throws Exception {
    writeLaunch(512, "");
    assertThat(shell("cldb run --like amd k.json").err()).contains("more than 256 work-items");
    writeLaunch(1, "printf(\"%d\\n\", __AMDGCN_WAVEFRONT_SIZE);");
    String host = Hosts.ofDebugger(folder) + " k.cl '' 'k 1 1 0 A:1'";
    Transcript result = shell("cldb exec --like amd --record r -- " + host + " && cldb run r");
    assertThat(result.out().lines().filter("64"::equals)).as(result.toString()).hasSize(2);
  }

  @Test
  void aHostFindsTheVendorsPlatformAndQueries() throws Exception {
    assertThat(shell("cldb exec --like nvidia -- clinfo --raw").out().replaceAll(" +", " "))
        .contains(
            "CL_PLATFORM_NAME NVIDIA CUDA",
            "CL_DEVICE_WARP_SIZE_NV 32",
            "CL_DEVICE_LOCAL_MEM_SIZE 49152",
            "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE 32")
        .doesNotContain("cl_khr_fp16", ": error -");
  }

  @Test
  void aSavedDeviceFusesAndConvertsAsTheDeviceDoes() throws Exception {
    writeLaunch(
        1,
        """
        float a = 1 + 0x1p-13f + *out, rounded = as_float(*out + 0x3f800800);
        *out = (a * a - rounded != 0) + (int)(3e9f + *out) / 2 + POCL_DEVICE_ADDRESS_BITS;
        """);
    Transcript played =
        shell("cldb devices --device portable --save p.json && cldb run --like p.json k.json");
    assertThat(played.out())
        .isNotEmpty()
        .isEqualTo(shell("cldb run --device portable k.json").out());
  }

  @Test
  void aMixedRunOffersThePortableBranchWhereItCannotCompileTheDevices() throws Exception {
    writeLaunch(
        1,
        """
        #ifdef POCL_DEVICE_ADDRESS_BITS
        __asm__ volatile("nop");
        #endif
        *out = 7;
        """);
    Transcript result = shell("cldb debug --device portable -ex run k.json </dev/null 2>&1");
    assertThat(result.out()).contains("the portable one", "'nop'", "out[0] = 7");
  }
}
