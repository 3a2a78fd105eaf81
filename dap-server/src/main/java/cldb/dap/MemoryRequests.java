package cldb.dap;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.StoppedLaunch;
import java.util.Arrays;
import java.util.Base64;
import org.eclipse.lsp4j.debug.ReadMemoryResponse;
import org.eclipse.lsp4j.debug.WriteMemoryResponse;
import org.jspecify.annotations.Nullable;

/** Raw reads and writes, for the editor's hex view. A reference is a kernel's pointer. */
final class MemoryRequests implements Extension {
  /** The most bytes in one response. The protocol lets the editor ask for the rest. */
  private static final int MAX_READ_BYTES = 16 << 20;

  private final Debugger debugger;
  private final EditorClient client;

  MemoryRequests(Debugger debugger, EditorClient client) {
    this.debugger = debugger;
    this.client = client;
  }

  /** LSP4J's own arguments have a 32-bit offset, and buffers are larger. */
  private record Access(
      @Nullable String memoryReference,
      long offset,
      long count,
      @Nullable String data,
      boolean allowPartial) {
    long start() {
      return address(Router.required(memoryReference, "memoryReference")) + offset;
    }
  }

  static String reference(long address) {
    return "0x" + Long.toHexString(address);
  }

  static long address(String reference) {
    try {
      return reference.startsWith("0x")
          ? Long.parseUnsignedLong(reference.substring(2), 16)
          : Long.parseUnsignedLong(reference);
    } catch (NumberFormatException e) {
      throw new DebugException("'" + reference + "' is not an address", e);
    }
  }

  @Override
  public void register(Router router) {
    router.on("readMemory", Access.class, (given, _) -> read(given));
    router.on("writeMemory", Access.class, (given, _) -> write(given));
  }

  private ReadMemoryResponse read(Access given) {
    int count = Math.clamp(given.count(), 0, MAX_READ_BYTES);
    byte[] bytes = debugger.stop().launch().read(given.start(), count);
    var response = new ReadMemoryResponse();
    response.setAddress(reference(given.start()));
    response.setData(Base64.getEncoder().encodeToString(bytes));
    response.setUnreadableBytes(count - bytes.length);
    return response;
  }

  private WriteMemoryResponse write(Access given) {
    StoppedLaunch launch = debugger.stop().launch();
    byte[] bytes = decode(Router.required(given.data(), "data"));
    if (given.allowPartial()) {
      bytes = Arrays.copyOf(bytes, launch.read(given.start(), bytes.length).length);
    }
    launch.write(given.start(), bytes);
    VariableRequests.invalidate(client);
    var response = new WriteMemoryResponse();
    response.setBytesWritten(bytes.length);
    return response;
  }

  private static byte[] decode(String data) {
    try {
      return Base64.getDecoder().decode(data);
    } catch (IllegalArgumentException e) {
      throw new DebugException("'data' is not Base64: " + e.getMessage(), e);
    }
  }
}
