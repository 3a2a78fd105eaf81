package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.platform.stack.HostFrame;
import cldb.platform.stack.HostStack;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whatever a driver sends as a stack gives frames and a line, or none. */
final class StackTarget implements FuzzTarget {
  private static final Pattern BINARY_IN_ANOTHER_FOLDER = Pattern.compile("N\\d+\0[^\0]*/");

  @Override
  public List<byte[]> seeds() {
    return Stream.of(
            "/app|N4521|host|00ff|N7|libc.so.6|@1700000000000|",
            "/app|P3|<stdin>|<module>|P12|lib/python3.11/runpy.py|run|",
            "/app|J0|CL.java|Lorg/jocl/CL;clFinish|J9|Blur.java|Lorg/example/Blur;run|")
        .map(seed -> seed.replace('|', '\0').getBytes(UTF_8))
        .toList();
  }

  @Override
  public List<String> words() {
    return List.of("\0N1\0", "\0P1\0", "\0J1\0", "/", ";", "\\", "4294967296");
  }

  @Override
  public boolean accepts(byte[] input) {
    if (BINARY_IN_ANOTHER_FOLDER.matcher(new String(input, UTF_8)).find()) {
      return false;
    }
    HostStack stack = HostStack.described(input);
    stack.frames().forEach(HostFrame::path);
    return stack.place().isPresent();
  }
}
