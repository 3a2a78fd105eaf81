package cldb.platform.objects;

import cldb.frontend.CompileRequest;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.source.ByteText;
import cldb.frontend.source.SourceFile;
import cldb.platform.programs.Build;
import cldb.platform.programs.Build.Product;
import cldb.platform.programs.Build.Status;
import cldb.platform.programs.Executable;
import cldb.platform.programs.ProgramBinary;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code cl_program}, made from source, from a binary, or by a link. */
public final class ClProgram extends ClObject {
  final AtomicInteger kernels = new AtomicInteger();

  private final byte @Nullable [] source;
  private final @Nullable ProgramBinary binary;
  private final AtomicReference<Build> build = new AtomicReference<>(Build.NONE);
  private volatile boolean optionsOmitted;

  /** A program with a source, a binary, or for a link, neither. */
  public ClProgram(ClContext context, byte @Nullable [] source, @Nullable ProgramBinary binary) {
    super("program", context);
    this.source = source;
    this.binary = binary;
    if (binary != null) {
      build.set(new Build(Status.NONE, binary.product(), "", "", binary.inputs(), null));
    }
  }

  /** The source as the host gave it. */
  public Optional<byte[]> source() {
    return Optional.ofNullable(source);
  }

  /** The binary that it was made from. */
  public Optional<ProgramBinary> binary() {
    return Optional.ofNullable(binary);
  }

  /** Its latest build. */
  public Build build() {
    return Objects.requireNonNull(build.get());
  }

  /**
   * Notes that the host built it with NULL for its options, which drivers take to allow anything.
   */
  public void setOptionsOmitted(boolean omitted) {
    optionsOmitted = omitted;
  }

  /** Whether {@code clGetKernelArgInfo} answers for its kernels. */
  public boolean describesArguments() {
    Build latest = build();
    return optionsOmitted
        || Stream.concat(
                Stream.of(latest.options()), latest.inputs().stream().map(CompileRequest::options))
            .anyMatch(options -> BuildOptions.parse(options).has("-cl-kernel-arg-info"));
  }

  /** Its kernels, or a failure that says why it has none. */
  public Executable executable() {
    Build latest = build();
    if (latest.executable() != null) {
      return latest.executable();
    }
    throw ErrorCode.INVALID_PROGRAM_EXECUTABLE.because(
        switch (latest.status()) {
          case NONE -> this + " has not been built";
          case ERROR -> "the build of " + this + " failed";
          case IN_PROGRESS -> this + " is still being built";
          case SUCCESS -> this + " has been compiled, but not linked to an executable";
        });
  }

  /** Replaces the latest build by a new one, and tells the listener. */
  public Build rebuild(String options, Supplier<Build> builder) {
    if (kernels.get() > 0) {
      throw ErrorCode.INVALID_OPERATION.because(
          this
              + " cannot be built again while it has "
              + Words.count(kernels.get(), "kernel object"));
    }
    Build before = build();
    Build running = new Build(Status.IN_PROGRESS, Product.NONE, options, "", List.of(), null);
    if (before.status() == Status.IN_PROGRESS || !build.compareAndSet(before, running)) {
      throw ErrorCode.INVALID_OPERATION.because("another thread is building " + this);
    }
    Build after = Build.failed(options, "");
    try {
      retire(before);
      after = builder.get();
    } finally {
      build.set(after);
    }
    if (after.executable() != null) {
      ApiListener listener = context().device().listener();
      listener.log().programBuilt(after.executable());
      listener.programBuilt(after.executable());
    }
    return after;
  }

  /** Its text for the user to read, also when it came from a binary or a link. */
  public String text() {
    if (source != null) {
      return ByteText.decode(source);
    }
    return build().inputs().stream()
        .map(input -> input.source().text())
        .collect(Collectors.joining("\n"));
  }

  @Override
  void destroy() {
    retire(build());
  }

  private void retire(Build old) {
    if (old.executable() != null) {
      ApiListener listener = context().device().listener();
      listener.log().programReleased(old.executable());
      listener.programReleased(old.executable());
      old.executable().close();
    }
  }

  private static String summary(SourceFile file) {
    return file.title() + " (" + Words.count(file.text().lines().count(), "line") + ")";
  }

  @Override
  public void describe(Map<String, String> description) {
    Build latest = build();
    description.put(
        "made from", source != null ? "source" : binary != null ? "a binary" : "a link");
    if (!latest.inputs().isEmpty()) {
      description.put(
          "source",
          latest.inputs().stream()
              .map(input -> summary(input.source()))
              .collect(Collectors.joining(" + ")));
    }
    description.put("build", latest.status().name().toLowerCase(Locale.ROOT).replace('_', ' '));
    description.put("options", '"' + latest.options() + '"');
    if (latest.executable() != null) {
      description.put("kernels", String.join(" ", latest.executable().kernelNames()));
    }
  }
}
