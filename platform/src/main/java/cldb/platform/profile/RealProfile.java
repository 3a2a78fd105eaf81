package cldb.platform.profile;

import cldb.engine.PlayedLimits;
import cldb.frontend.options.LanguageSupport;
import cldb.frontend.preprocess.MacroTable;
import cldb.frontend.profile.Answers;
import cldb.frontend.profile.Dialect;
import cldb.frontend.profile.Profile;
import cldb.platform.capabilities.DeviceInfo;
import cldb.platform.capabilities.Form;
import cldb.platform.capabilities.ProfileQuery;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.RealDevice;
import cldb.platform.launchfile.ProfileFile;
import cldb.platform.spec.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The profile of a real device. What cannot be asked of it is taken from its vendor's profile. */
public final class RealProfile {
  private static final String LANGUAGE_VERSION = "__OPENCL_C_VERSION__";
  private static final long GPU = 1 << 2;
  private static final Map<Long, String> VENDOR_IDS =
      Map.of(0x10deL, "nvidia", 0x1002L, "amd", 0x8086L, "intel");

  /** A device's macros cannot be listed. These are what programs tell devices apart by. */
  private static final String WELL_KNOWN =
      """
      __OPENCL_VERSION__ __IMAGE_SUPPORT__ __EMBEDDED_PROFILE__ FP_FAST_FMA FP_FAST_FMAF
      FP_FAST_FMA_HALF __clang__ __clang_major__ __clang_minor__ __llvm__ __GNUC__ __LP64__
      __NV_CL_C_VERSION __NVPTX__ __PTX__ __CUDA_ARCH__ __AMD__ __AMDGCN__ __AMDGPU__ __GPU__ __CPU__
      __AMDGCN_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE__ __GFX8__ __GFX9__ __GFX10__ __GFX11__
      __GFX12__ __SPIR__ __SPIR64__ __SPIRV__ __APPLE__ __x86_64__ __aarch64__ __arm__
      POCL_DEVICE_ADDRESS_BITS
      """;

  private final RealDevice device;
  private final Answers answers;
  private final Profile vendor;
  private final List<String> stated;

  RealProfile(RealDevice device) {
    this.device = device;
    Answers own = ask(device);
    String name = VENDOR_IDS.get(own.number("CL_DEVICE_VENDOR_ID", 0));
    boolean isGpu = (own.number("CL_DEVICE_TYPE", 0) & GPU) != 0;
    vendor = name != null && isGpu ? ProfileFile.vendor(name) : Profile.OWN;
    answers = withUnasked(own, vendor.answers());
    stated = new ArrayList<>(DeviceInfo.extensionsOf(device));
    if (own.texts().getOrDefault("CL_DEVICE_VERSION", "").startsWith("OpenCL 2.")) {
      // These were no options before version 3, so nothing lists them.
      stated.addAll(LanguageSupport.FEATURES);
    }
  }

  /** A profile for any program, to be saved. */
  public static Profile of(RealDevice device) {
    var real = new RealProfile(device);
    Set<String> names = new TreeSet<>(List.of(WELL_KNOWN.strip().split("\\s+")));
    String processor = device.name().replaceFirst(":.*", "");
    if (processor.matches("gfx\\w+")) {
      names.add("__" + processor + "__");
    }
    return real.probed("", names);
  }

  /** A profile that is right about these macros under these build options. */
  Profile probed(String options, Collection<String> names) {
    Set<String> asked = new TreeSet<>(names);
    asked.add(LANGUAGE_VERSION);
    DeviceProbe probe = DeviceProbe.run(device, options, asked, vendor.dialect().arithmetic());
    String version = probe.macros().getOrDefault(LANGUAGE_VERSION, "");
    Dialect dialect =
        new Dialect(
            version.matches("1[012]0|[23]00") ? Integer.parseInt(version) : 120,
            stated.stream().distinct().toList(),
            Map.of(),
            Set.of(),
            vendor.dialect().assembly(),
            vendor.dialect().buildOptions(),
            probe.arithmetic());
    return new Profile(
        device.name(),
        vendor.lockstep()
            ? Math.clamp(probe.groupMultiple(), 1, Profile.MAX_SUB_GROUP_SIZE)
            : vendor.subGroupSize(),
        vendor.lockstep(),
        withMacros(dialect, options, names, probe.macros()),
        answers);
  }

  private static Dialect withMacros(
      Dialect dialect, String options, Collection<String> names, Map<String, String> found) {
    Set<String> own = new MacroTable(dialect.parse(options), dialect).namesAt(0);
    Map<String, String> defined = new TreeMap<>();
    Set<String> absent = new TreeSet<>();
    for (String name : names) {
      String replacement = found.get(name);
      if (replacement == null) {
        if (own.contains(name)) {
          absent.add(name);
        }
      } else if (!own.contains(name)) {
        // Drivers rename built-ins with macros, as PoCL does max to _cl_max.
        boolean isRenaming = replacement.matches("\\w*" + name);
        defined.put(name, isRenaming || !Dialect.isReplacement(replacement) ? name : replacement);
      } else if (name.equals("__OPENCL_VERSION__") && replacement.matches("\\d+")) {
        // cldb's other macros mean the same as the device's, in words that cldb knows.
        defined.put(name, replacement);
      }
    }
    return dialect.withMacros(defined, absent);
  }

  private static Answers ask(RealDevice device) {
    Map<String, String> texts = new LinkedHashMap<>();
    Map<String, List<Long>> numbers = new LinkedHashMap<>();
    for (ProfileQuery query : ProfileQuery.ALL.values()) {
      byte[] answer = answer(device, query);
      if (answer.length > 0 && query.form() == Form.TEXT) {
        texts.put(query.name(), Bytes.string(answer));
      } else if (!query.form().decode(answer).isEmpty()) {
        numbers.put(
            query.name(),
            query.form().decode(answer).stream()
                .limit(query.form().isList() ? answer.length : 1)
                .map(number -> Math.clamp(number, query.least(), query.greatest()))
                .toList());
      }
    }
    // Only OpenCL 3.0 has the query, and before 2.0 there were no such groups, and no SVM.
    if (texts.getOrDefault("CL_DEVICE_VERSION", "").startsWith("OpenCL 1.")) {
      numbers.put(Answers.NON_UNIFORM_GROUPS, List.of(0L));
      numbers.put("CL_DEVICE_SVM_CAPABILITIES", List.of(0L));
    }
    return new Answers(texts, numbers);
  }

  private static byte[] answer(RealDevice device, ProfileQuery query) {
    try {
      return query.code() == 0 ? new byte[0] : device.info(query.code());
    } catch (DeviceException _) {
      return new byte[0]; // The query is of another vendor, or of a later version.
    }
  }

  private static Answers withUnasked(Answers own, Answers vendor) {
    Map<String, String> texts = new LinkedHashMap<>(own.texts());
    Map<String, List<Long>> numbers = new LinkedHashMap<>(own.numbers());
    vendor
        .texts()
        .forEach(
            (query, text) -> {
              if (query.startsWith("CL_PLATFORM_")) {
                texts.put(query, text);
              }
            });
    numbers.compute(PlayedLimits.KERNEL_GROUP_SIZE, (query, _) -> vendor.numbers().get(query));
    return new Answers(texts, numbers);
  }
}
