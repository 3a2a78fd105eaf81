package cldb.platform.api;

import cldb.platform.objects.ClContext;
import cldb.platform.objects.ClProgram;
import cldb.platform.programs.Build;
import cldb.platform.programs.Build.Product;
import cldb.platform.programs.ProgramBinary;
import cldb.platform.sources.HostSources;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ClException;
import cldb.platform.spec.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** The calls that make programs from sources and binaries, and ask about them. */
final class ProgramCalls {
  private enum Info {
    REFERENCE_COUNT,
    CONTEXT,
    NUM_DEVICES,
    DEVICES,
    SOURCE,
    BINARY_SIZES,
    BINARIES,
    NUM_KERNELS,
    KERNEL_NAMES,
    IL,
    SCOPE_GLOBAL_CTORS_PRESENT,
    SCOPE_GLOBAL_DTORS_PRESENT
  }

  private static final Codes<Info> INFO = Codes.of("CL_PROGRAM_", 0x1160, Info.values());

  private ProgramCalls() {}

  static void declare(ApiFunctions table) {
    table.add(
        26,
        """
        clCreateProgramWithSource(handle context, uint count, pointer strings,
            sizes[count] lengths, pointer errcode_ret)
        """,
        ProgramCalls::fromSource);
    table.add(
        27,
        """
        clCreateProgramWithBinary(handle context, uint num_devices,
            handles[num_devices] device_list, sizes[num_devices] lengths, pointer binaries,
            pointer binary_status, pointer errcode_ret)
        """,
        ProgramCalls::fromBinary);
    table.add(32, "clGetProgramInfo(handle program, QUERY)", ProgramCalls::info);
  }

  private static void fromSource(Call call) {
    ClContext context = call.context();
    long[] strings = call.longs("strings", call.positiveLength("count", "strings"));
    long[] lengths =
        call.get("lengths") == 0 ? new long[strings.length] : call.longs("lengths", strings.length);
    ByteArrayOutputStream source = new ByteArrayOutputStream();
    for (int i = 0; i < strings.length; i++) {
      if (strings[i] == 0) {
        throw ErrorCode.INVALID_VALUE.because("strings[" + i + "] is NULL");
      }
      byte[] text =
          call.read(strings[i], lengths[i] == 0 ? call.caller.measure(strings[i]) : lengths[i]);
      int length = text.length;
      while (length > 0 && text[length - 1] == 0) {
        length--; // C++ hosts often count the final NUL
      }
      if (source.size() + length > Call.MAX_BYTES) {
        throw ErrorCode.OUT_OF_HOST_MEMORY.because(
            "the strings are longer than cldb's limit of " + Call.MAX_BYTES + " bytes");
      }
      source.write(text, 0, length);
    }
    call.returns(new ClProgram(context, source.toByteArray(), null));
  }

  /** A list can name the one device several times; its first binary counts. */
  private static void fromBinary(Call call) {
    ClContext context = call.context();
    long count = call.positiveLength("num_devices", "device_list");
    ContextCalls.requireDevices(call, "device_list", count);
    long length = call.longs("lengths", count)[0];
    long address = call.longs("binaries", count)[0];
    int[] statuses = new int[(int) count];
    try {
      if (length == 0 || address == 0) {
        throw ErrorCode.INVALID_VALUE.because(
            length == 0 ? "lengths[0] is 0" : "binaries[0] is NULL");
      }
      ProgramBinary stored = ProgramBinary.decode(call.read(address, length));
      var inputs = stored.inputs().stream().map(call.client.platform.sourceNames::locate).toList();
      inputs.forEach(input -> HostSources.builtBy(input.source(), call.stack::sources));
      call.returns(new ClProgram(context, null, new ProgramBinary(stored.product(), inputs)));
    } catch (ClException e) {
      Arrays.fill(statuses, e.error().code());
      throw e;
    } finally {
      call.output("binary_status", Bytes.ints(statuses));
    }
  }

  private static void info(Call call) {
    ClProgram program = call.program();
    byte[] source = program.source().orElse(new byte[0]);
    call.answer(
        switch (INFO.asked(call)) {
          case REFERENCE_COUNT -> ReferenceCalls.count(program);
          case CONTEXT -> call.words(program.context().handle());
          case NUM_DEVICES -> Bytes.ints(1);
          case DEVICES -> call.words(call.client.deviceHandle());
          case SOURCE -> Arrays.copyOf(source, source.length + 1);
          case BINARY_SIZES -> call.words(binary(program).length);
          case BINARIES -> deliverBinary(call, program);
          case NUM_KERNELS -> call.words(program.executable().kernelNames().size());
          case KERNEL_NAMES -> Bytes.text(String.join(";", program.executable().kernelNames()));
          case IL -> new byte[0];
          case SCOPE_GLOBAL_CTORS_PRESENT, SCOPE_GLOBAL_DTORS_PRESENT -> Bytes.bool(false);
        });
  }

  private static byte[] binary(ClProgram program) {
    Build build = program.build();
    return build.product() == Product.NONE
        ? new byte[0]
        : new ProgramBinary(build.product(), build.inputs()).encode();
  }

  /** The host passes a pointer to where the binary goes, and gets the same pointer back. */
  private static byte[] deliverBinary(Call call, ClProgram program) {
    call.requireRoom(call.wordBytes());
    long address = call.get("param_value") == 0 ? 0 : call.longs("param_value", 1)[0];
    if (address != 0) {
      call.write(address, binary(program));
    }
    return call.words(address);
  }
}
