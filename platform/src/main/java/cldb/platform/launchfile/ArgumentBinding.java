package cldb.platform.launchfile;

import cldb.engine.Kernel;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.ResourceException;
import cldb.engine.memory.SvmAllocation;
import cldb.engine.memory.SvmSpace;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.PointerType;
import cldb.platform.data.Elements;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What grows while arguments are made: their memory, and what to do with it at the end. */
final class ArgumentBinding implements AutoCloseable {
  /** Real devices take 4 KB at most. */
  private static final int MAX_VALUE_BYTES = 1 << 16;

  /** Prints or saves a result. */
  interface Output {
    void finish(Consumer<String> out, Consumer<Path> saved);
  }

  final Kernel kernel;
  final NdRange range;

  /** Where to complain about an argument that is missing. */
  final Attribute place;

  final List<LoneLaunch.Memory> memories = new ArrayList<>();
  final List<Output> outputs = new ArrayList<>();
  private final Map<Buffer, SvmAllocation> svmByRoot = new HashMap<>();
  private final List<Buffer> buffers = new ArrayList<>();

  /** The buffers that stored pointers lead to, by their ids. */
  private final Map<Integer, Buffer> identified = new HashMap<>();

  /** The first sign that the inputs hold the engine's pointers. */
  @Nullable Attribute firstId;

  /** The first sign of shared virtual memory. */
  @Nullable Attribute firstAddress;

  private final NavigableMap<Long, SvmAllocation> svm = new TreeMap<>();

  ArgumentBinding(Kernel kernel, NdRange range, Attribute place) {
    this.kernel = kernel;
    this.range = range;
    this.place = place;
  }

  /** Returns a parameter as it is declared, in quotes. */
  static String declaration(Variable parameter) {
    String type = parameter.type().toString();
    return "'" + type + (parameter.type() instanceof PointerType ? "" : " ") + parameter + "'";
  }

  /** Returns zeroed bytes for a parameter that is passed by value. */
  byte[] valueBytes(Variable parameter) {
    if (parameter.type().size() > MAX_VALUE_BYTES) {
      throw place.error(declaration(parameter) + " has more than " + MAX_VALUE_BYTES + " bytes");
    }
    return new byte[(int) parameter.type().size()];
  }

  /** Notes the buffer or image of a parameter, for whoever compares results. */
  void addMemory(Variable parameter, Elements elements) {
    memories.add(
        new LoneLaunch.Memory(kernel.parameters().indexOf(parameter), parameter.name(), elements));
  }

  /** Returns the same bytes as a buffer with this id. */
  Buffer identify(String name, Buffer buffer, Attribute id, Access access) {
    firstId = firstId == null ? id : firstId;
    Buffer known =
        identified.computeIfAbsent(
            StoredPointers.read(id, Pointers.FIRST_BUFFER, Pointers.LAST_ID + 1),
            number -> {
              Buffer own = buffer.slice(0, buffer.size());
              kernel.program().ids().addAs(number, name, own, access);
              return own;
            });
    if (known.address() != buffer.address() || known.size() != buffer.size()) {
      throw id.error("another buffer has this id");
    }
    return known;
  }

  /** Reads an address in a host. */
  long address(Attribute address) {
    firstAddress = firstAddress == null ? address : firstAddress;
    long number = address.integer(1);
    if (!Pointers.isHostAddress(number)) {
      throw address.expected("a host's address, below 2 to the power of 48");
    }
    return number;
  }

  /** Makes a buffer shared virtual memory. */
  void share(String name, Buffer buffer, Attribute place, Access access) {
    long address = address(place);
    if (!SvmSpace.canHold(address, buffer.size())) {
      throw place.expected(
          "an address such as \"0x240000000000\", a multiple of " + Buffer.ALIGNMENT);
    }
    Map.Entry<Long, SvmAllocation> before = svm.lowerEntry(address + buffer.size());
    if (before != null && before.getValue().end() > address) {
      throw place.error("'" + before.getValue().name() + "' lies at these addresses too");
    }
    var allocation = new SvmAllocation(name, address, buffer, access);
    svm.put(address, allocation);
    svmByRoot.put(buffer, allocation);
  }

  /** Returns where the host has these bytes, if they are shared virtual memory. */
  Optional<Long> addressOf(Buffer buffer) {
    return Optional.ofNullable(svmByRoot.get(buffer.root()))
        .map(whole -> whole.address() + buffer.offsetInRoot());
  }

  List<SvmAllocation> svm() {
    return List.copyOf(svm.values());
  }

  Buffer allocate(long bytes, Function<String, LaunchFileException> error) {
    try {
      buffers.add(Buffer.allocate(bytes));
      return buffers.getLast();
    } catch (ResourceException e) {
      LaunchFileException refusal = error.apply(String.valueOf(e.getMessage()));
      refusal.initCause(e);
      throw refusal;
    }
  }

  @Override
  public void close() {
    buffers.forEach(Buffer::close);
  }
}
