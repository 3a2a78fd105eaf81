package cldb.platform.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cldb.engine.checks.CommonLimits;
import cldb.engine.memory.MachineMemory;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.SourceFile;
import cldb.platform.capabilities.DeviceInfo;
import cldb.platform.capabilities.DeviceQuery;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.ProfileFile;
import cldb.platform.launchfile.ProfileWriter;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ClException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileFileTest {
  private static final int WARP_SIZE_NV = 0x4003;
  private static final int WAVEFRONT_WIDTH_AMD = 0x4043;

  @TempDir Path folder;

  private static Profile parse(String fields) {
    return ProfileFile.parse(("{\n" + fields + "}").replace('\'', '"'), Path.of("p.json"));
  }

  private static String text(DeviceInfo device, int query) {
    return Bytes.string(device.answer(query));
  }

  @ParameterizedTest
  @ValueSource(strings = {"nvidia", "amd", "intel"})
  void aSavedProfileIsReadAsItself(String vendor) {
    Profile profile = ProfileFile.vendor(vendor);
    assertThat(ProfileFile.parse(ProfileWriter.text(profile), Path.of("p.json")))
        .isEqualTo(profile);
  }

  @Test
  void anEditedFileChangesOnlyWhatItNames() throws IOException {
    Files.writeString(
        folder.resolve("my gpü.json"),
        "\uFEFF{\"like\": \"amd\", // RDNA\r\n\"subGroupSize\": 32, \"macros\": {\"__gfx900__\": null},\r\n"
            + "\"answers\": {\"CL_DEVICE_NAME\": \"gfx1100\"},}");
    Profile profile = ProfileFile.choose("my gpü.json", folder);
    var device = new DeviceInfo(null, profile);
    assertThat(device.name()).isEqualTo("gfx1100");
    assertThat(device.limit(DeviceQuery.MAX_WORK_GROUP_SIZE)).isEqualTo(256);
    assertThat(Bytes.number(device.answer(WAVEFRONT_WIDTH_AMD))).isEqualTo(32);
    assertThat(profile.dialect().macros())
        .containsKey("__AMDGCN__")
        .doesNotContainKey("__gfx900__");
    assertThatThrownBy(() -> device.answer(WARP_SIZE_NV)).isInstanceOf(ClException.class);
  }

  @Test
  void onlyWhatWorksIsAdvertised() {
    Profile amd = ProfileFile.vendor("amd");
    var device = new DeviceInfo(null, amd);
    assertThat(text(device, 0x1030)).contains("cl_amd_media_ops2").doesNotContain("gl_sharing");
    assertThat(ProfileFile.leftOut(amd).orElseThrow()).contains("cl_khr_gl_sharing", "_pipes");
    assertThat(text(device, 0x102F)).startsWith("OpenCL 3.0");
    var nvidia = new DeviceInfo(null, ProfileFile.vendor("nvidia"));
    assertThat(nvidia.limit(DeviceQuery.GLOBAL_MEM_SIZE))
        .isLessThanOrEqualTo(MachineMemory.limit());
    assertThat(nvidia.limit(DeviceQuery.MAX_NUM_SUB_GROUPS)).isZero();
    assertThat(nvidia.limit(DeviceQuery.HALF_FP_CONFIG)).isZero();
    assertThat(ProfileFile.leftOut(Profile.OWN)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(CommonLimits.class)
  void thePortabilityCheckKnowsTheLeastLimits(CommonLimits common) {
    ToLongFunction<String> stated =
        vendor ->
            Objects.requireNonNull(ProfileFile.vendor(vendor).answers().numbers().get(common.query))
                .getLast();
    assertThat(ProfileFile.VENDORS.stream().mapToLong(stated).min()).hasValue(common.limit);
    assertThat(stated.applyAsLong(common.profile)).isEqualTo(common.limit);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'version': 2                                       | up to version 1
          'subgroupSize': 8                                  | did you mean 'subGroupSize'?
          'subGroupSize': 129                                | from 1 to 128
          'like': 'nvida'                                    | did you mean 'nvidia'?
          'standard': 'CL1.3'                                | unknown standard
          'extensions': ['cl_a cl_b']                        | one extension's name
          'macros': {'A': '/* open'}                         | whole tokens
          'macros': {'__CLDB__': null}                       | cannot set a macro
          'arithmetic': {'fusing': 'always'}                 | never, expressions, statements
          'answers': {'CL_DEVICE_LOCAL_MEM_SIZ': 1}          | 'CL_DEVICE_LOCAL_MEM_SIZE'?
          'answers': {'CL_DEVICE_MAX_WORK_GROUP_SIZE': 9000} | from 1 to 8192
          'answers': {'CL_DEVICE_MAX_WORK_ITEM_SIZES': [8]}  | three numbers
          'answers': {'CL_DEVICE_NAME': 4}                   | expected text
          """)
  void aMistakeIsNamedWithItsPlace(String fields, String message) {
    assertThatThrownBy(() -> parse(fields))
        .isInstanceOf(LaunchFileException.class)
        .hasMessageStartingWith("p.json:2:")
        .hasMessageContaining(message);
  }

  @Test
  void theMacrosThatAProgramTestsAreFound() {
    String source =
        """
        #define WIDE (BITS == 64)
        #define UNUSED OTHER
        #if defined(A) || \\\r
            WIDE && __LINE__
        # elifndef B
        int x = __AMDGCN_WAVEFRONT_SIZE + y;
        """;
    assertThat(TestedMacros.in(List.of(SourceFile.of("k.cl", source))))
        .containsExactly("A", "B", "BITS", "WIDE", "__AMDGCN_WAVEFRONT_SIZE");
  }
}
