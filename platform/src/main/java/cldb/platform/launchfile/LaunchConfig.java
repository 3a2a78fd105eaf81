package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.memory.AllocationIds;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.Pointers;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.SourceFile;
import cldb.frontend.tree.TranslationUnit;
import cldb.platform.files.FileErrors;
import cldb.platform.files.RunFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A lone kernel's launch as its user described it: {@link #compile} it, then {@link #bind} it to
 * the program. Mistakes are {@link LaunchFileException}s.
 */
public final class LaunchConfig {
  static final List<String> LINK_ATTRIBUTES = List.of("source", "buildOptions");

  static final String LIKE = "like";

  private final Attribute root;
  private final Map<String, Attribute> attributes;
  private final Arguments arguments;
  private final Optional<Path> file;

  LaunchConfig(Attribute root, Map<String, Attribute> attributes, Arguments arguments) {
    this(root, attributes, arguments, Optional.empty());
  }

  private LaunchConfig(
      Attribute root, Map<String, Attribute> attributes, Arguments arguments, Optional<Path> file) {
    this.file = file;
    this.root = root;
    this.attributes = attributes;
    this.arguments = arguments;
    required("source");
    required("globalSize");
  }

  /** Tells whether the debugger should stop at the first statement. */
  public boolean stopOnEntry() {
    return optional("stopOnEntry").map(Attribute::flag).orElse(false);
  }

  /** Tells whether it should stop there if no breakpoint can stop the kernel. */
  public boolean stopIfNoBreakpoint() {
    return optional("stopIfNoBreakpoint").map(Attribute::flag).orElse(false);
  }

  /** Returns the launch file, if its sizes and arguments are still those that cldb has guessed. */
  public Optional<Path> madeUpIn(Kernel kernel) {
    return file.filter(
        _ ->
            !kernel.parameters().isEmpty()
                && new LaunchTemplate(kernel)
                    .guesses().entrySet().stream()
                        .allMatch(
                            guess ->
                                optional(guess.getKey())
                                    .filter(given -> given.json().equals(guess.getValue()))
                                    .isPresent()));
  }

  /** Returns the global id that breakpoints stop on, or nothing for any work-item. */
  public Optional<long[]> workItem() {
    return optional("workItem")
        .filter(id -> !(id.isText() && id.text().equals("any")))
        .map(id -> Ranges.sizes(id, 0));
  }

  /** Returns the real device to use, as {@code --device} would name it. */
  public Optional<String> device() {
    return optional("device").map(name -> name.isText() ? name.text() : "" + name.integer(0));
  }

  /** Returns the name of the kernel, unless the choice is left to a program that has only one. */
  public Optional<String> kernelName() {
    return optional("kernel").map(Attribute::text);
  }

  /** Reads the source, and those linked with it, adding these options to each one's own. */
  public List<CompileRequest> sources(String moreOptions) {
    var requests = new ArrayList<CompileRequest>();
    requests.add(request(required("source"), optional("buildOptions"), moreOptions));
    for (Attribute linked : optional("link").map(Attribute::elements).orElse(List.of())) {
      linked.allowOnly(LINK_ATTRIBUTES, "attribute");
      Attribute source =
          linked.optional("source").orElseThrow(() -> linked.error("\"source\" is missing"));
      requests.add(request(source, linked.optional("buildOptions"), moreOptions));
    }
    Profile profile = optional(LIKE).map(ProfileFile::named).orElse(Profile.OWN);
    requests.replaceAll(request -> request.withProfile(profile));
    return requests;
  }

  /** Compiles the source. Compile errors are the result's diagnostics. */
  public Compilation compile() {
    return Program.compiler().link(sources(""));
  }

  /** Returns the files that the launch reads, given the {@code inputs} of its compilation. */
  public RunFiles inputs(List<CompileRequest> sources) {
    var files = new RunFiles();
    file.ifPresent(path -> files.reads(path, "the launch file"));
    optional(LIKE)
        .filter(like -> !ProfileFile.isName(like))
        .ifPresent(like -> files.reads(like.file(), "the profile"));
    LaunchFiles.noteSources(sources, files);
    LaunchFiles.noteData(arguments.memories(), files);
    optional(ProgramVariables.ATTRIBUTE)
        .ifPresent(all -> LaunchFiles.noteData(List.copyOf(all.members().values()), files));
    return files;
  }

  /** Refuses a {@code save} over one of the run's other files. */
  public void requireSafeSaves(RunFiles files) {
    LaunchFiles.noteSaves(arguments.memories(), files);
  }

  /** Makes the program to {@link #bind}, with its variables where stored pointers expect them. */
  public Program program(TranslationUnit unit) {
    int end = Pointers.FIRST_BUFFER - unit.variables().size() + 1;
    int first =
        optional(StoredPointers.FIRST_VARIABLE_ID)
            .map(id -> StoredPointers.read(id, Pointers.FIRST_PROGRAM_VARIABLE, end))
            .orElse(Pointers.FIRST_PROGRAM_VARIABLE);
    return new Program(unit, new AllocationIds(first));
  }

  /**
   * Chooses the kernel, and makes and fills its arguments. The caller closes the result. Beside a
   * real device, that device decides which sizes it takes.
   */
  public LoneLaunch bind(Program program, boolean hasDevice) {
    Kernel kernel = kernelOf(program);
    NdRange range =
        Ranges.of(required("globalSize"), optional("localSize"), optional("globalOffset"), kernel);
    var binding = new ArgumentBinding(kernel, range, optional("kernelArgs").orElse(root));
    try {
      List<Argument> given = arguments.bind(binding);
      var launch = new Launch(kernel, range, given, binding.svm(), 1, 1);
      Optional<String> excess = hasDevice ? Optional.empty() : DeviceLimits.excess(launch);
      if (excess.isPresent() && !optional(DeviceLimits.LIFTED).map(Attribute::flag).orElse(false)) {
        throw root.error(excess.get() + "; " + DeviceLimits.advice(launch));
      }
      if (optional(StoredPointers.FIRST_VARIABLE_ID).isPresent()) {
        // A pointer may lead to a variable that this kernel never names.
        program.unit().variables().forEach(variable -> program.locate(variable, kernel.function()));
      }
      Optional<Attribute> variables = optional(ProgramVariables.ATTRIBUTE);
      variables.ifPresent(values -> new ProgramVariables(kernel).set(values));
      return new LoneLaunch(launch, binding, variables);
    } catch (RuntimeException e) {
      binding.close();
      throw e;
    }
  }

  LaunchConfig overriddenBy(Map<String, Attribute> overrides) {
    var merged = new HashMap<>(attributes);
    merged.putAll(overrides);
    return new LaunchConfig(root, merged, arguments.with(overrides), file);
  }

  LaunchConfig readFrom(Path launchFile) {
    return new LaunchConfig(root, attributes, arguments, Optional.of(launchFile));
  }

  private Kernel kernelOf(Program program) {
    List<String> names = program.kernels().stream().map(Kernel::name).toList();
    if (names.isEmpty()) {
      throw required("source").error("this program has no kernel");
    }
    Attribute name = attributes.get("kernel");
    if (name != null) {
      return program
          .kernel(name.text())
          .orElseThrow(() -> name.unknown("kernel", name.text(), names));
    }
    if (names.size() > 1) {
      throw root.error("\"kernel\" is missing; choose one of " + String.join(", ", names));
    }
    return program.kernels().getFirst();
  }

  private static CompileRequest request(
      Attribute source, Optional<Attribute> buildOptions, String moreOptions) {
    String options =
        buildOptions.stream()
            .flatMap(words -> words.elements().stream())
            .map(Attribute::text)
            .collect(Collectors.joining(" ", "", " " + moreOptions));
    try {
      return new CompileRequest(
          SourceFile.read(source.file()),
          options.strip(),
          buildOptions.orElse(source).document().directory().toAbsolutePath());
    } catch (IOException e) {
      throw source.error("cannot read " + source.file() + ": " + FileErrors.reason(e));
    }
  }

  private Optional<Attribute> optional(String name) {
    return Optional.ofNullable(attributes.get(name));
  }

  private Attribute required(String name) {
    return optional(name).orElseThrow(() -> root.error("\"" + name + "\" is missing"));
  }
}
