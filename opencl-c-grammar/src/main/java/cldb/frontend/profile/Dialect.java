package cldb.frontend.profile;

import cldb.frontend.options.BuildOptions;
import cldb.frontend.options.LanguageSupport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The OpenCL C that a device's compiler takes, and what it makes of that.
 *
 * @param defaultVersion the language version with no {@code -cl-std}, as 120 for 1.2
 * @param stated its extensions and optional features, whether or not the engine can run them
 * @param macros its other macros, from name to replacement
 * @param absentMacros those that cldb would define, and the device does not
 * @param buildOptions how its own build options begin
 */
public record Dialect(
    int defaultVersion,
    List<String> stated,
    Map<String, String> macros,
    Set<String> absentMacros,
    Assembly assembly,
    List<String> buildOptions,
    DeviceArithmetic arithmetic) {
  /** How the name of an optional feature begins. */
  public static final String FEATURE = "__opencl_c_";

  /** What the engine can run, but offers only as the vendor's device. */
  private static final List<String> VENDORS_OWN =
      List.of(
          "cl_amd_device_attribute_query",
          "cl_amd_fp64",
          "cl_amd_media_ops",
          "cl_amd_media_ops2",
          "cl_amd_printf",
          "cl_intel_device_attribute_query",
          "cl_khr_icd",
          "cl_khr_pci_bus_info",
          "cl_nv_compiler_options",
          "cl_nv_device_attribute_query",
          "cl_nv_pragma_unroll");

  static final Dialect OWN =
      new Dialect(
          BuildOptions.DEFAULT_VERSION,
          allStandard(),
          Map.of(),
          Set.of(),
          Assembly.NONE,
          List.of(),
          DeviceArithmetic.OWN);

  /** The language of {@code asm} statements. */
  public enum Assembly {
    NONE,
    PTX,
    GCN
  }

  /** The extensions that are advertised. Each is also a macro. */
  public List<String> extensions() {
    return offered(false);
  }

  /** The features that are advertised. Each is also a macro, from OpenCL C 2.0 on. */
  public List<String> features() {
    return offered(true);
  }

  /** Whether it offers the extension or feature of this name. */
  public boolean has(String name) {
    return stated.contains(name) && runs(name);
  }

  /** Whether it has the functions that every device with sub-groups has. */
  public boolean hasSubGroups() {
    return has("cl_khr_subgroups") || has("__opencl_c_subgroups") || has("cl_intel_subgroups");
  }

  /** Whether it is NVIDIA's compiler, the only one that takes PTX. */
  public boolean isNvidias() {
    return assembly == Assembly.PTX;
  }

  /** Reads build options as its compiler does. */
  public BuildOptions parse(String options) {
    return BuildOptions.parse(options, defaultVersion, buildOptions);
  }

  /** The default version as {@code -cl-std} names it. */
  public String standard() {
    return "CL" + defaultVersion / 100 + "." + defaultVersion / 10 % 10;
  }

  /** Whether a text can be a macro's replacement: whole tokens, with no operator of macros. */
  public static boolean isReplacement(String text) {
    return text.matches("([ -~&&[^\"'#\\\\/]]|/(?![*/])|\"[ -~&&[^\"\\\\]]*+\")*+");
  }

  /** What the device states, and the engine cannot run. */
  public List<String> leftOut() {
    return stated.stream().filter(name -> !runs(name)).toList();
  }

  public Dialect withMacros(Map<String, String> defined, Set<String> absent) {
    return new Dialect(defaultVersion, stated, defined, absent, assembly, buildOptions, arithmetic);
  }

  /** The same device, for code that takes no vendor's branch. */
  public Dialect portable() {
    return new Dialect(
        defaultVersion, OWN.stated, Map.of(), Set.of(), assembly, buildOptions, arithmetic);
  }

  private List<String> offered(boolean features) {
    List<String> names = new ArrayList<>();
    for (String name : stated) {
      if (name.startsWith(FEATURE) == features && runs(name)) {
        names.add(name);
      }
    }
    return names;
  }

  private static boolean runs(String name) {
    return LanguageSupport.EXTENSIONS.contains(name)
        || LanguageSupport.FEATURES.contains(name)
        || VENDORS_OWN.contains(name);
  }

  private static List<String> allStandard() {
    List<String> names = new ArrayList<>(LanguageSupport.EXTENSIONS);
    names.addAll(LanguageSupport.FEATURES);
    return List.copyOf(names);
  }
}
