package cldb.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The parsers that can be fuzzed. {@code bin/fuzz} takes these names in lower case. */
enum FuzzedParser {
  PREPROCESSOR(Tracing.EDGES),
  COMPILER(Tracing.EDGES),
  LOWERING(Tracing.ENGINE),
  OPTIONS(Tracing.COMPARISONS),
  EXPRESSION(Tracing.EDGES),
  CONDITION(Tracing.ENGINE),
  COMMANDS(Tracing.EDGES),
  DAP(Tracing.EDGES),
  LAUNCH(Tracing.COMPARISONS),
  SIM(Tracing.COMPARISONS),
  ASSEMBLY(Tracing.COMPARISONS),
  PROFILE(Tracing.COMPARISONS),
  SUPPRESSIONS(Tracing.COMPARISONS),
  EDITING(Tracing.EDGES),
  STRINGS(Tracing.EDGES),
  NPY(Tracing.COMPARISONS),
  PNG(Tracing.COMPARISONS),
  FRAMES(Tracing.COMPARISONS),
  STACK(Tracing.COMPARISONS),
  BINARY(Tracing.COMPARISONS),
  RECORDING(Tracing.COMPARISONS),
  PRINTF(Tracing.COMPARISONS),
  ALL(Tracing.NONE);

  /** What guides the mutations. */
  enum Tracing {
    /** Nothing, so that one seed gives the same inputs whatever the product does with them. */
    NONE("--instrumentation_includes=cldb.fuzz.Harness", "--trace=cov", "-keep_seed=1"),

    /** Twice as fast, where the dictionary has all the words that comparisons could reveal. */
    EDGES("--instrumentation_includes=cldb.**", "--trace=cov"),

    /** Keeps only inputs that pass the front end, which errors would otherwise crowd out. */
    ENGINE("--instrumentation_includes=cldb.engine.**", "--trace=cov"),

    COMPARISONS("--instrumentation_includes=cldb.**");

    final List<String> flags;

    Tracing(String... flags) {
      this.flags = List.of(flags);
    }
  }

  final Tracing tracing;

  FuzzedParser(Tracing tracing) {
    this.tracing = tracing;
  }

  /** The target writes only under {@code folder}. */
  FuzzTarget target(Path folder) throws IOException {
    Files.createDirectories(folder);
    return switch (this) {
      case PREPROCESSOR -> new PreprocessorTarget();
      case COMPILER, LOWERING -> new CompilerTarget();
      case OPTIONS -> new OptionsTarget(folder);
      case EXPRESSION -> new ExpressionTarget(new StoppedKernel(folder));
      case CONDITION -> new ConditionTarget(new StoppedKernel(folder));
      case COMMANDS -> new CommandsTarget(folder);
      case DAP -> new DapTarget(folder);
      case LAUNCH -> new LaunchTarget(folder);
      case SIM -> new SimTarget(new LaunchFolder(folder));
      case ASSEMBLY -> new AssemblyTarget();
      case PROFILE -> new ProfileTarget(folder);
      case SUPPRESSIONS -> new SuppressionsTarget(folder);
      case EDITING -> new EditingTarget(folder);
      case STRINGS -> new StringsTarget();
      case NPY -> new NpyTarget(folder);
      case PNG -> new PngTarget(folder);
      case FRAMES -> new FramesTarget(folder);
      case STACK -> new StackTarget();
      case BINARY -> new BinaryTarget();
      case RECORDING -> new RecordingFileTarget(folder);
      case PRINTF -> new PrintfTarget();
      case ALL -> new AllTargets(folder);
    };
  }
}
