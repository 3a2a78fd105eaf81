package cldb.frontend;

import cldb.frontend.builtin.BuiltinLibrary;
import cldb.frontend.check.Editing;
import cldb.frontend.check.SourceChecker;
import cldb.frontend.index.Surroundings;
import cldb.frontend.link.Linker;
import cldb.frontend.options.BuildOptions;
import cldb.frontend.preprocess.Headers;
import cldb.frontend.profile.Answers;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Limits;
import cldb.frontend.source.SourceFile;
import cldb.frontend.tree.TranslationUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of the front end over the sources of a program. */
final class ProgramBuild {
  private final BuiltinLibrary builtins;
  private final List<CompileRequest> requests;
  private final DiagnosticSink reporter = new DiagnosticSink();
  private final Linker linker;
  private final List<SourceFile> files = new ArrayList<>();
  private final List<CompileRequest> inputs = new ArrayList<>();
  private boolean uniformWorkGroups;
  private @Nullable Editing editing;
  private @Nullable SourceChecker edited;

  ProgramBuild(BuiltinLibrary builtins, List<CompileRequest> requests) {
    this.builtins = builtins;
    this.requests = requests;
    this.linker = new Linker(requests.size());
  }

  Compilation run(boolean executable) {
    Optional<TranslationUnit> unit;
    try {
      requests.forEach(this::add);
      // After an error, a function may lack its body only because that was not understood.
      unit =
          Optional.of(
              linker.finish(
                  executable && !reporter.hasErrors(),
                  uniformWorkGroups,
                  requests.getFirst().profile(),
                  reporter));
    } catch (DiagnosticSink.Stop stop) {
      unit = Optional.empty();
    }
    return new Compilation(
        reporter.hasErrors() ? Optional.empty() : unit,
        reporter.diagnostics(),
        List.copyOf(files),
        List.copyOf(inputs));
  }

  Analysis analyze(Editing editor) {
    editing = editor;
    Compilation compilation = run(false);
    return new Analysis(compilation.diagnostics(), compilation.files(), editor.index());
  }

  /** After {@link #analyze}; empty if the source is too large to be read. */
  Optional<Surroundings> surroundings() {
    return Optional.ofNullable(edited).map(SourceChecker::surroundings);
  }

  private void add(CompileRequest request) {
    BuildOptions options = request.profile().dialect().parse(request.options());
    SourceFile source = request.source();
    Headers headers =
        new Headers(
            source, options, request.workingDirectory(), request.headers(), request.storedFiles());
    uniformWorkGroups |=
        options.version() < 200
            || options.has("-cl-uniform-work-group-size")
            || request.profile().answers().number(Answers.NON_UNIFORM_GROUPS, 1) == 0;
    try {
      // -Werror is about the source: another vendor's option must not fail the build.
      reporter.treatWarningsAs(
          options.has("-w") ? DiagnosticSink.Warnings.HIDDEN : DiagnosticSink.Warnings.SHOWN);
      options.diagnostics().forEach(reporter::report);
      if (options.has("-Werror") && !options.has("-w")) {
        reporter.treatWarningsAs(DiagnosticSink.Warnings.ERRORS);
      }
      if (source.text().length() > Limits.SOURCE_BYTES) {
        throw reporter.overLimit("the size of " + source + " in bytes", Limits.SOURCE_BYTES, null);
      }
      if (editing != null) {
        edited = new SourceChecker(options, request.profile(), builtins, linker, reporter);
        edited.check(source, headers, editing);
      } else if (options.isValid()) {
        new SourceChecker(options, request.profile(), builtins, linker, reporter)
            .check(source, headers);
      }
    } finally {
      files.add(source);
      files.addAll(headers.files());
      inputs.add(
          new CompileRequest(
              source,
              request.options(),
              request.workingDirectory(),
              request.headers(),
              headers.snapshot(),
              request.profile()));
    }
  }
}
