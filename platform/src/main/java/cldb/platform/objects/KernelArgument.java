package cldb.platform.objects;

import cldb.frontend.source.FloatText;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.Words;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a host has set one parameter to. As the specification says, it keeps no object alive. */
public sealed interface KernelArgument {
  /** The argument as the user is shown it. */
  String text();

  /** A scalar, a vector or a struct. Nobody changes the bytes. */
  @SuppressWarnings("ArrayRecordComponent") // passed to the engine as they are, and never compared
  record Value(byte[] bytes, @Nullable Type type) implements KernelArgument {
    private static final int MAX_SHOWN_BYTES = 32;

    @Override
    public String text() {
      if (type == null || !(type.componentType() instanceof ScalarType scalar)) {
        String hex =
            HexFormat.ofDelimiter(" ").formatHex(bytes, 0, Math.min(bytes.length, MAX_SHOWN_BYTES));
        return "{" + hex + (bytes.length > MAX_SHOWN_BYTES ? " ...}" : "}");
      }
      StringJoiner components =
          type.components() == 1 ? new StringJoiner("") : new StringJoiner(", ", "(", ")");
      int size = (int) scalar.size();
      for (int component = 0; component < type.components(); component++) {
        components.add(
            component(
                scalar,
                Bytes.number(Arrays.copyOfRange(bytes, component * size, (component + 1) * size))));
      }
      return components.toString();
    }

    private static String component(ScalarType scalar, long bits) {
      int unused = Long.SIZE - Byte.SIZE * (int) scalar.size();
      return switch (scalar) {
        case HALF -> FloatText.of(Float.float16ToFloat((short) bits));
        case FLOAT -> FloatText.of(Float.intBitsToFloat((int) bits));
        case DOUBLE -> FloatText.of(Double.longBitsToDouble(bits));
        default ->
            scalar.isSigned()
                ? Long.toString(bits << unused >> unused)
                : Long.toUnsignedString(bits);
      };
    }
  }

  /** A buffer or an image. */
  record Memory(ClMemory memory) implements KernelArgument {
    @Override
    public String text() {
      return memory + (memory.isDestroyed() ? " (released)" : "");
    }
  }

  /** An address in shared virtual memory. */
  record SvmPointer(long address, String text) implements KernelArgument {}

  /** A null pointer. */
  record NullPointer() implements KernelArgument {
    @Override
    public String text() {
      return "NULL";
    }
  }

  /** So many bytes of local memory. */
  record Local(long size) implements KernelArgument {
    @Override
    public String text() {
      return Words.bytes(size) + " of local memory";
    }
  }

  /** A sampler, which is copied into the launch. */
  record Sampling(ClSampler sampler) implements KernelArgument {
    @Override
    public String text() {
      return sampler.toString();
    }
  }
}
