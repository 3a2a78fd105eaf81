package cldb.dap.protocol;

import cldb.frontend.preprocess.Headers;
import java.io.BufferedInputStream;
import java.io.InputStream;
import java.util.function.Consumer;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;

/** LSP4J's reader, with a limit on size, and with its complaints sent where the user sees them. */
final class MessageReader extends StreamMessageProducer {
  /** Far above a launch with inline values or a write to memory, and far below the heap. */
  static final int MAX_MESSAGE_BYTES = 64 << 20;

  private final Consumer<String> complaints;

  MessageReader(InputStream in, MessageJsonHandler json, Consumer<String> complaints) {
    super(new BufferedInputStream(in), json);
    this.complaints = complaints;
  }

  @Override
  protected boolean handleMessage(InputStream in, Headers headers) {
    if (headers.contentLength > MAX_MESSAGE_BYTES) {
      // Nothing after a wrong length can be trusted to be in step.
      complaints.accept(
          "a message of %d bytes is above the limit of %d, so the session ends"
              .formatted(headers.contentLength, MAX_MESSAGE_BYTES));
      return false;
    }
    return super.handleMessage(in, headers);
  }

  @Override
  protected void fireError(Throwable error) {
    String cause = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
    complaints.accept("a malformed message was ignored: " + cause);
  }

  @Override
  protected void fireStreamClosed(Exception cause) {
    // The editor went away, which is the usual end of a session.
  }
}
