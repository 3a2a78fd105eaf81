package cldb.cli;

import cldb.engine.Kernel;
import cldb.engine.Program;
import cldb.frontend.Compilation;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.source.Spelling;
import cldb.lsp.project.BuildSettings;
import cldb.lsp.project.Project;
import cldb.platform.files.AtomicFile;
import cldb.platform.files.FileContent;
import cldb.platform.files.FileErrors;
import cldb.platform.launchfile.LaunchTemplate;
import cldb.platform.sources.HostBuilds;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code cldb init}: writes a launch file from a kernel's signature, and prints its path. */
final class InitCommand implements Subcommand {
  private @Nullable String kernelName;
  private @Nullable Path output;
  private final List<String> words = new ArrayList<>();

  @Override
  public void declare(Syntax syntax) {
    syntax.synopsis("cldb init FILE.cl [--kernel NAME] [-o OUT] [BUILD OPTIONS]");
    syntax.passOnOptions();
    syntax.value(
        "--kernel",
        "NAME",
        String.class,
        it -> kernelName = it,
        "The kernel, where the file has several.");
    syntax.value(
        "-o --output",
        "OUT",
        Path.class,
        it -> output = it,
        "The file to write (default: KERNEL.cldb.json beside the source).");
    syntax.words("FILE.cl", 0, words, "The source, and options as for clBuildProgram.");
  }

  @Override
  public Integer call() {
    var source = SourceArguments.of(words);
    Compilation compilation = Program.compiler().build(source.request());
    if (compilation.unit().isEmpty()) {
      Optional<SourceArguments> completed = withKnownOptions(source);
      if (completed.isPresent()) {
        source = completed.get();
        compilation = Program.compiler().build(source.request());
      }
    }
    System.err.print(compilation.log());
    if (compilation.unit().isEmpty()) {
      return ExitCode.FOUND_PROBLEM;
    }
    Kernel kernel = choose(new Program(compilation.unit().get()), source.file());
    Path file = Path.of(source.file());
    Path target = output == null ? file.resolveSibling(kernel.name() + ".cldb.json") : output;
    if (Files.exists(target)) {
      throw CommandFailure.usage(target + " exists already; remove it, or name another with -o");
    }
    Path folder = Objects.requireNonNull(target.toAbsolutePath().normalize().getParent());
    String options = source.withPaths(path -> relative(folder, path)).optionText();
    String text = new LaunchTemplate(kernel).text(relative(folder, source.file()), options);
    try {
      AtomicFile.write(target, FileContent.of(text));
    } catch (IOException e) {
      throw CommandFailure.usage("cannot write " + target + ": " + FileErrors.reason(e));
    }
    System.out.println(target);
    return ExitCode.CLEAN;
  }

  /** Adds the options that an editor would: of a launch file, a host's last run or a capture. */
  private static Optional<SourceArguments> withKnownOptions(SourceArguments source) {
    var project = new Project(HostBuilds.ofUser());
    Path file = Path.of(source.file()).toAbsolutePath().normalize();
    Path here = Path.of("").toAbsolutePath();
    project.changeRoots(List.of(file.startsWith(here) ? here : file.resolveSibling("")), List.of());
    BuildSettings build = project.buildOf(file).filter(it -> !it.options().isBlank()).orElse(null);
    if (build == null) {
      return Optional.empty();
    }
    StandardStreams.note("taking the build options from " + build.origin());
    BuildOptions known = BuildOptions.parse(build.options());
    var options = new ArrayList<String>();
    // A host's headers are looked for in its working directory too.
    Stream.concat(known.includeDirectories().stream(), Stream.of(""))
        .map(folder -> build.directory().resolve(folder).normalize())
        .distinct()
        .filter(folder -> !folder.equals(file.getParent()))
        .forEach(folder -> options.addAll(List.of("-I", folder.toString())));
    options.add(known.withoutIncludeDirectories().strip());
    options.addAll(source.options());
    return Optional.of(new SourceArguments(source.file(), options));
  }

  private Kernel choose(Program program, String file) {
    List<String> names = program.kernels().stream().map(Kernel::name).toList();
    if (kernelName != null) {
      String problem =
          file + " has no kernel '" + kernelName + "'" + Spelling.suggestion(kernelName, names);
      return program.kernel(kernelName).orElseThrow(() -> CommandFailure.usage(problem));
    }
    if (names.size() != 1) {
      throw CommandFailure.usage(
          names.isEmpty()
              ? file + " has no kernel"
              : "choose a kernel with --kernel: " + String.join(", ", names));
    }
    return program.kernels().getFirst();
  }

  private static String relative(Path folder, String path) {
    Path absolute = Path.of(path).toAbsolutePath().normalize();
    boolean canRelate = Objects.equals(folder.getRoot(), absolute.getRoot());
    String text = (canRelate ? folder.relativize(absolute) : absolute).toString();
    return text.isEmpty() ? "." : text.replace(File.separatorChar, '/');
  }
}
