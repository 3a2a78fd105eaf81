package cldb.dap.protocol;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;

/** LSP4J's reader, with a limit on size, and with its complaints sent where the user sees them. */
final class MessageReader extends StreamMessageProducer {
  /** Far above a launch with inline values or a write to memory, and far below the heap. */
  private static final int MAX_MESSAGE_BYTES = 64 << 20;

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

    // LSP4J would leave the rest of a malformed body unread, and take it for the next header.
    try {
      byte[] body = in.readNBytes(headers.contentLength);
      return body.length == headers.contentLength
          && super.handleMessage(new ByteArrayInputStream(body), headers);
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  protected void fireError(Throwable error) {
    complaints.accept("a malformed message was ignored: " + Router.causeOf(error));
  }

  @Override
  protected void fireStreamClosed(Exception cause) {
    // The editor went away, which is the usual end of a session.
  }
}
