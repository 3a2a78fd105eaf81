package cldb.platform.profile;

import cldb.frontend.profile.DeviceArithmetic;
import cldb.frontend.profile.DeviceArithmetic.Fusing;
import cldb.frontend.profile.DeviceArithmetic.Narrowed;
import cldb.frontend.profile.DeviceArithmetic.OutOfRange;
import cldb.platform.executor.DeviceArgument;
import cldb.platform.executor.DeviceKernel;
import cldb.platform.executor.DeviceMemory;
import cldb.platform.executor.DeviceProgram;
import cldb.platform.executor.RealDevice;
import cldb.platform.spec.Bytes;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a small kernel finds out on a real device, since no query tells it.
 *
 * @param macros those of the names asked for that the device defines, fully expanded
 * @param groupMultiple the width of the device's warps or vectors for that kernel
 */
record DeviceProbe(Map<String, String> macros, DeviceArithmetic arithmetic, long groupMultiple) {
  private static final int PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 0x11B3;
  private static final int RESULTS = 4;
  private static final int TEXT_BYTES = 1 << 18;

  /** The inputs come from memory, so that the compiler cannot work the results out. */
  private static final String KERNEL =
      """
      kernel void probe(global volatile int *out) {
        float a = as_float(out[0]), b = as_float(out[0]), c = as_float(out[1]);
        float product = as_float(out[0]) * as_float(out[0]);
        float later = product - c;
        out[0] = a * b - c != 0;
        out[1] = later != 0;
        out[2] = !mul24(out[2], 3) + !mad24(out[2], 3, 0);
        out[3] = (int)as_float(out[3]);
        for (int i = 0; i < sizeof cldb_text && i < %d; i++)
          ((global char *)(out + %d))[i] = cldb_text[i];
      }
      """
          .formatted(TEXT_BYTES, RESULTS);

  /**
   * Builds the kernel with these options, and runs it.
   *
   * @param assumed gives what cannot be tried safely: a division by zero may end a device
   */
  static DeviceProbe run(
      RealDevice device, String options, Collection<String> names, DeviceArithmetic assumed) {
    try (Arena arena = Arena.ofConfined();
        DeviceProgram program = device.build(source(names), options, Path.of(""));
        DeviceKernel kernel = program.kernel("probe");
        DeviceMemory memory = device.createBuffer(RESULTS * Integer.BYTES + TEXT_BYTES)) {
      MemorySegment bytes = arena.allocate(RESULTS * Integer.BYTES + TEXT_BYTES, Integer.BYTES);
      float factor = 1 + 0x1p-13f;
      int[] words = {bits(factor), bits(factor * factor), 1 << 24, bits(3e9f)};
      bytes.copyFrom(MemorySegment.ofArray(words));
      memory.write(0, bytes);
      kernel.launch(
          List.of(new DeviceArgument.Memory(memory)), new long[1], new long[] {1}, new long[] {1});
      memory.read(0, bytes);
      words = bytes.asSlice(0, RESULTS * Integer.BYTES).toArray(ValueLayout.JAVA_INT);
      return new DeviceProbe(
          macros(bytes.asSlice(RESULTS * Integer.BYTES).toArray(ValueLayout.JAVA_BYTE)),
          new DeviceArithmetic(
              words[1] != 0 ? Fusing.STATEMENTS : words[0] != 0 ? Fusing.EXPRESSIONS : Fusing.NEVER,
              Narrowed.values()[Math.clamp(words[2], 0, 2)],
              switch (words[3]) {
                case Integer.MIN_VALUE -> OutOfRange.LEAST;
                default ->
                    assumed.outOfRange() == OutOfRange.WRAP
                        ? OutOfRange.SATURATE
                        : assumed.outOfRange();
              },
              assumed.zeroDivisor()),
          Bytes.number(kernel.workGroupInfo(PREFERRED_WORK_GROUP_SIZE_MULTIPLE)));
    }
  }

  private static String source(Collection<String> names) {
    var source =
        new StringBuilder(
            """
            #define CLDB_SPELL(...) #__VA_ARGS__
            #define CLDB_EXPAND(...) CLDB_SPELL(__VA_ARGS__)
            constant char cldb_text[] = ""
            """);
    for (String name : names) {
      source.append("#ifdef @\n\"@=\" CLDB_EXPAND(@) \"\\n\"\n#endif\n".replace("@", name));
    }
    return source + ";\n" + KERNEL;
  }

  private static Map<String, String> macros(byte[] text) {
    Map<String, String> macros = new TreeMap<>();
    for (String line : Bytes.string(text).lines().toList()) {
      int equals = line.indexOf('=');
      if (equals > 0) {
        macros.put(line.substring(0, equals), line.substring(equals + 1));
      }
    }
    return macros;
  }

  private static int bits(float value) {
    return Float.floatToRawIntBits(value);
  }
}
