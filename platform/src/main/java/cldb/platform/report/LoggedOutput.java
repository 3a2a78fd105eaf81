package cldb.platform.report;

import cldb.engine.LaunchOutput;
import java.util.function.Consumer;

/** Passes on what a launch prints and remarks, and puts the bugs that it survives in cldb's log. */
public record LoggedOutput(Consumer<byte[]> printf, Consumer<String> notices)
    implements LaunchOutput {
  @Override
  public void print(byte[] text) {
    printf.accept(text);
  }

  @Override
  public void notice(String message) {
    notices.accept(message);
  }

  @Override
  public String describeDefect(String doing, Throwable defect) {
    return InternalErrors.describe(doing, defect);
  }
}
