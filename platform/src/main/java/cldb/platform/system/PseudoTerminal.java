package cldb.platform.system;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Optional;

/** The reading end of a Linux pseudo-terminal that passes every byte on unchanged. */
final class PseudoTerminal extends InputStream {
  private static final long O_RDWR_NOCTTY_CLOEXEC = 0x8_0102;
  private static final long TIOCSWINSZ = 0x5414;
  private static final short ROWS = 24;
  private static final short COLUMNS = 80;

  /** Also more than the terminal's name and its {@code struct termios} take. */
  private static final int BUFFER_BYTES = 1 << 13;

  private final long descriptor;
  private final MemorySegment buffer = Arena.ofAuto().allocate(BUFFER_BYTES, Long.BYTES);

  private PseudoTerminal(long descriptor) {
    this.descriptor = descriptor;
  }

  /** Empty where the system has none to give, as in some containers. */
  static Optional<HostSupport.OutputTerminal> open() {
    int descriptor = Libc.callWithWords("posix_openpt", O_RDWR_NOCTTY_CLOEXEC, 0, 0);
    return descriptor < 0 ? Optional.empty() : new PseudoTerminal(descriptor).prepare();
  }

  private Optional<HostSupport.OutputTerminal> prepare() {
    long address = buffer.address();
    call("tcgetattr", address, 0);
    Libc.callWithWords("cfmakeraw", address, 0, 0);
    call("tcsetattr", 0, address);
    buffer.copyFrom(MemorySegment.ofArray(new short[] {ROWS, COLUMNS, 0, 0}));
    call("ioctl", TIOCSWINSZ, address);
    if (call("unlockpt", 0, 0) != 0 || call("ptsname_r", address, BUFFER_BYTES) != 0) {
      close();
      return Optional.empty();
    }
    return Optional.of(new HostSupport.OutputTerminal(Path.of(buffer.getString(0)), this));
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  /** Linux fails the call once the last writer has gone and all is read. */
  @Override
  public int read(byte[] bytes, int offset, int length) {
    int count = call("read", buffer.address(), Math.min(length, BUFFER_BYTES));
    if (count > 0) {
      MemorySegment.copy(buffer, JAVA_BYTE, 0, bytes, offset, count);
    }
    return count > 0 || length == 0 ? count : -1;
  }

  @Override
  public void close() {
    call("close", 0, 0);
  }

  private int call(String function, long second, long third) {
    return Libc.callWithWords(function, descriptor, second, third);
  }
}
