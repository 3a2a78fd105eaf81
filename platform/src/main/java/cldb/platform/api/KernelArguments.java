package cldb.platform.api;

import cldb.frontend.types.ImageType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import cldb.platform.objects.ClKernel;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.ClSampler;
import cldb.platform.objects.ImageLayout;
import cldb.platform.objects.KernelArgument;
import cldb.platform.objects.SvmHeap;
import cldb.platform.programs.Parameter;
import cldb.platform.programs.Parameter.ImageAccess;
import cldb.platform.spec.Bytes;
import cldb.platform.spec.ClException;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.MemoryFlags;
import cldb.platform.spec.Words;
import java.util.Locale;

/** The calls that set a kernel's arguments and ask about its parameters. */
final class KernelArguments {
  /** Far above any device's limit; it only keeps an absurd size from being read. */
  private static final long MAX_VALUE_BYTES = 1 << 20;

  private enum Info {
    ADDRESS_QUALIFIER,
    ACCESS_QUALIFIER,
    TYPE_NAME,
    TYPE_QUALIFIER,
    NAME
  }

  private static final Codes<Info> INFO = Codes.of("CL_KERNEL_ARG_", 0x1196, Info.values());

  private final Call call;
  private final ClKernel kernel;
  private final int index;
  private final Parameter parameter;

  private KernelArguments(Call call) {
    this.call = call;
    kernel = call.kernel();
    int count = kernel.signature().parameters().size();
    if (call.get("arg_index") >= count) {
      throw ErrorCode.INVALID_ARG_INDEX.because(
          "arg_index is "
              + call.get("arg_index")
              + ", but kernel '"
              + kernel.signature().name()
              + "' has "
              + Words.count(count, "argument")
              + ", counted from 0");
    }
    index = (int) call.get("arg_index");
    parameter = kernel.signature().parameters().get(index);
  }

  static void declare(ApiFunctions table) {
    table.add(
        38,
        "clSetKernelArg(handle kernel, uint arg_index, size arg_size, bytes[arg_size] arg_value)",
        call -> new KernelArguments(call).set());
    table.add(
        134,
        "clSetKernelArgSVMPointer(handle kernel, uint arg_index, pointer arg_value)",
        call -> new KernelArguments(call).setSvmPointer());
    table.add(
        101,
        "clGetKernelArgInfo(handle kernel, uint arg_index, QUERY)",
        call -> new KernelArguments(call).info());
  }

  private void set() {
    KernelArgument argument =
        switch (parameter.role()) {
          case VALUE -> value();
          case BUFFER -> buffer();
          case LOCAL_MEMORY -> localMemory();
          case IMAGE -> image();
          case SAMPLER ->
              new KernelArgument.Sampling(
                  call.client.object(
                      call,
                      subject(),
                      handle("cl_sampler"),
                      ClSampler.class,
                      ErrorCode.INVALID_SAMPLER));
        };
    kernel.set(index, argument);
    call.show("arg_value", argument::text);
  }

  private void setSvmPointer() {
    SvmCalls.requireOffered(call);
    if (parameter.role() != Parameter.Role.BUFFER) {
      throw ErrorCode.INVALID_ARG_VALUE.because(
          kernel.spell(index) + " is no global or constant pointer; set it with clSetKernelArg");
    }
    long address = call.get("arg_value");
    SvmHeap heap = kernel.context().svm();
    ClMemory memory = heap.find(address);
    if (memory == null && address != 0) {
      throw ErrorCode.INVALID_ARG_VALUE.because(subject() + " is " + heap.describeStray(address));
    }
    KernelArgument argument =
        memory == null
            ? new KernelArgument.NullPointer()
            : new KernelArgument.SvmPointer(address, SvmPart.spell(memory, address));
    kernel.set(index, argument);
    call.show("arg_value", argument::text);
  }

  private KernelArgument value() {
    long address = nonNullValue();
    long size = call.get("arg_size");
    boolean plausible =
        parameter.type() == null
            ? size > 0 && size <= MAX_VALUE_BYTES
            : size == parameter.type().size();
    byte[] bytes = plausible ? call.read(address, size) : new byte[0];
    if (plausible && kernel.signature().accepts(index, bytes)) {
      // PoCL checks the sizes of built-in types only.
      Type type = kernel.signature().typeIfCompiled(index);
      if (type != null && type.size() != size) {
        call.warn(wrongSize(type).explanation() + "; the device lets that pass");
      }
      return new KernelArgument.Value(bytes, parameter.type());
    }
    Parameter typed = kernel.signature().typed(index);
    if (typed.type() == null) {
      throw ErrorCode.INVALID_ARG_SIZE.because(
          kernel.spell(index) + " does not have the " + Words.bytes(size) + " that arg_size gives");
    }
    throw wrongSize(typed.type());
  }

  private KernelArgument buffer() {
    requireHandleSize("cl_mem");
    long handle = call.get("arg_value") == 0 ? 0 : handle("cl_mem");
    if (handle == 0) {
      return new KernelArgument.NullPointer();
    }
    ClMemory svm = kernel.context().svm().find(handle);
    if (svm != null) {
      throw ErrorCode.INVALID_MEM_OBJECT.because(
          subject() + " is a pointer into " + svm + "; set it with clSetKernelArgSVMPointer");
    }
    ClMemory buffer = memory(handle);
    if (buffer.image() != null) {
      throw ErrorCode.INVALID_MEM_OBJECT.because(
          kernel.spell(index) + " takes a buffer, but was given " + buffer);
    }
    if (parameter.type() instanceof PointerType pointer
        && buffer.size() < pointer.pointee().size()) {
      call.warn(
          kernel.spell(index)
              + " is a buffer of "
              + Words.bytes(buffer.size())
              + ", less than one element of "
              + Words.bytes(pointer.pointee().size()));
    }
    return new KernelArgument.Memory(buffer);
  }

  private KernelArgument localMemory() {
    long size = call.get("arg_size");
    if (call.get("arg_value") != 0) {
      throw ErrorCode.INVALID_ARG_VALUE.because(
          kernel.spell(index)
              + " is local memory, so arg_value must be NULL and arg_size its size");
    }
    if (size <= 0 || size > Integer.MAX_VALUE) {
      throw ErrorCode.INVALID_ARG_SIZE.because(
          kernel.spell(index) + " cannot have " + Words.bytes(size) + " of local memory");
    }
    return new KernelArgument.Local(size);
  }

  private KernelArgument image() {
    ClMemory memory = memory(handle("cl_mem"));
    ImageLayout image = memory.image();
    if (image == null) {
      throw ErrorCode.INVALID_MEM_OBJECT.because(
          kernel.spell(index) + " takes an image, but was given " + memory);
    }
    if (parameter.type() instanceof ImageType type
        && !type.kind().toString().replace("_depth", "").equals(image.kind().typeName())) {
      throw ErrorCode.INVALID_ARG_VALUE.because(
          kernel.spell(index)
              + " was given "
              + memory
              + ", which is an "
              + image.kind().typeName());
    }
    long forbidding =
        (parameter.access() == ImageAccess.READ_ONLY ? 0 : MemoryFlags.READ_ONLY)
            | (parameter.access() == ImageAccess.WRITE_ONLY ? 0 : MemoryFlags.WRITE_ONLY);
    if ((memory.flags() & forbidding) != 0) {
      throw ErrorCode.INVALID_ARG_VALUE.because(
          kernel.spell(index)
              + " is "
              + parameter.access().name().toLowerCase(Locale.ROOT)
              + ", but "
              + memory
              + " was created with "
              + MemoryFlags.NAMES.spell(memory.flags() & forbidding));
    }
    return new KernelArgument.Memory(memory);
  }

  private ClMemory memory(long handle) {
    if (call.client.handles.find(handle) instanceof ClMemory memory) {
      if (memory.references() == 0) {
        call.warn(subject() + " is " + memory + ", which the host has released");
      }
      return memory;
    }
    return call.client.object(
        call, subject(), handle, ClMemory.class, ErrorCode.INVALID_MEM_OBJECT);
  }

  private String subject() {
    return "the value for " + kernel.spell(index);
  }

  private long nonNullValue() {
    if (call.get("arg_value") == 0) {
      throw ErrorCode.INVALID_ARG_VALUE.because(
          kernel.spell(index)
              + " is not local memory, so arg_value must point to its value, but is NULL");
    }
    return call.get("arg_value");
  }

  private long handle(String type) {
    requireHandleSize(type);
    return Bytes.number(call.read(nonNullValue(), call.wordBytes()));
  }

  private void requireHandleSize(String type) {
    if (call.get("arg_size") != call.wordBytes()) {
      throw wrongSize("a " + type + " of " + Words.bytes(call.wordBytes()), "");
    }
  }

  private ClException wrongSize(Type type) {
    return wrongSize(Words.bytes(type.size()), SizeHints.of(type, call.get("arg_size")));
  }

  private ClException wrongSize(String expected, String hint) {
    return ErrorCode.INVALID_ARG_SIZE.because(
        kernel.spell(index)
            + " takes "
            + expected
            + ", but arg_size is "
            + Words.bytes(call.get("arg_size"))
            + hint);
  }

  private void info() {
    if (!kernel.program().describesArguments()) {
      // Libraries ask on the off chance, so this is no error of theirs.
      call.warn(
          "it returns CL_KERNEL_ARG_INFO_NOT_AVAILABLE, because "
              + kernel.program()
              + " was built without the option -cl-kernel-arg-info");
      throw ErrorCode.KERNEL_ARG_INFO_NOT_AVAILABLE.quietly();
    }
    call.answer(
        switch (INFO.asked(call)) {
          case ADDRESS_QUALIFIER -> Bytes.ints(Parameter.Space.FIRST + parameter.space().ordinal());
          case ACCESS_QUALIFIER -> Bytes.ints(ImageAccess.FIRST + parameter.access().ordinal());
          case TYPE_NAME -> Bytes.text(parameter.typeName());
          case TYPE_QUALIFIER -> Bytes.longs(parameter.qualifiers());
          case NAME -> Bytes.text(parameter.name());
        });
  }
}
