package cldb.debugger.reload;

import cldb.debugger.DebugException;
import cldb.debugger.program.DebugProgram;
import cldb.engine.Kernel;
import cldb.engine.Program;
import cldb.engine.memory.Buffer;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.platform.files.FileErrors;
import cldb.platform.sources.SourceNames;
import cldb.platform.sources.strings.StringEdit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A program as its files now have it, which can take the place of the one that was built. */
public record Rebuild(Program old, Program program, Compilation compilation) {
  /**
   * Empty if no edit reaches the program. Throws {@link DebugException} if the edits do not
   * compile, or change what the host has to give a kernel.
   */
  public static Optional<Rebuild> of(DebugProgram built) {
    List<FileEdit> edits = editsOf(built, _ -> true);
    List<CompileRequest> inputs = new ArrayList<>();
    boolean changed = false;
    for (CompileRequest input : built.inputs()) {
      CompileRequest next = edited(input, edits);
      inputs.add(next);
      changed |= differs(input, next, _ -> true);
    }
    if (!changed) {
      return Optional.empty();
    }
    Compilation compilation = Program.compiler().link(inputs);
    Program old = built.program();
    var program =
        new Program(
            compilation
                .unit()
                .orElseThrow(() -> refusal("it does not compile:\n" + compilation.log().strip())),
            old.ids());
    old.kernels().forEach(kernel -> requireSameParameters(kernel, program));
    return Optional.of(new Rebuild(old, program, compilation));
  }

  /** Whether the edits of one file change the program. Nothing is compiled. */
  public static boolean isReachedBy(Path file, DebugProgram built) {
    Predicate<Path> isIt = path -> isSameFile(path, file);
    List<FileEdit> edits = editsOf(built, isIt);
    try {
      return built.inputs().stream().anyMatch(input -> differs(input, edited(input, edits), isIt));
    } catch (DebugException _) {
      // A reload says why it cannot take this edit.
      return true;
    }
  }

  private static List<FileEdit> editsOf(DebugProgram built, Predicate<Path> files) {
    return built.sources().heldFiles().entrySet().stream()
        .filter(held -> files.test(held.getKey()))
        .map(held -> new FileEdit(held.getValue(), read(held.getKey())))
        .filter(edit -> !edit.now().text().equals(edit.before().text()))
        .toList();
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException _) {
      return false;
    }
  }

  /** Gives each program-scope variable that is still the same the value that it has now. */
  public void carryVariables() {
    Map<String, Buffer> values = new HashMap<>();
    old.globalVariables().forEach((variable, bytes) -> values.put(spell(variable), bytes));
    program
        .globalVariables()
        .forEach(
            (variable, bytes) ->
                Optional.ofNullable(values.get(spell(variable)))
                    .ifPresent(value -> bytes.segment().copyFrom(value.segment())));
  }

  private static CompileRequest edited(CompileRequest input, List<FileEdit> edits) {
    SourceFile source = input.source();
    Map<String, String> headers = new HashMap<>(input.headers());
    headers.replaceAll((_, text) -> edited(text, edits));
    // An edit may include a header that was not read before.
    Map<String, String> stored = input.storedFiles();
    if (stored != null && !stored.keySet().stream().map(Path::of).allMatch(Files::isRegularFile)) {
      stored = new HashMap<>(stored);
      stored.replaceAll((_, text) -> edited(text, edits));
    } else {
      stored = null;
    }
    return new CompileRequest(
        SourceNames.edited(source, edited(source.text(), edits)),
        input.options(),
        input.workingDirectory(),
        headers,
        stored,
        input.profile());
  }

  private static String edited(String built, List<FileEdit> edits) {
    String text = built;
    for (FileEdit edit : edits) {
      try {
        text = edit.applyTo(text);
      } catch (StringEdit.Refusal e) {
        throw refusal(e.getMessage() + "; restart the host");
      }
    }
    return text;
  }

  private static boolean differs(CompileRequest old, CompileRequest next, Predicate<Path> files) {
    Map<String, String> headersRead = Optional.ofNullable(old.storedFiles()).orElse(Map.of());
    return !old.source().text().equals(next.source().text())
        || !old.headers().equals(next.headers())
        || (next.storedFiles() != null
            ? !headersRead.equals(next.storedFiles())
            : headersRead.entrySet().stream()
                .filter(file -> files.test(Path.of(file.getKey())))
                .anyMatch(file -> !read(Path.of(file.getKey())).text().equals(file.getValue())));
  }

  private static void requireSameParameters(Kernel kernel, Program program) {
    Kernel edited =
        program
            .kernel(kernel.name())
            .orElseThrow(() -> refusal("it has no kernel '" + kernel.name() + "'"));
    if (!parameters(kernel).equals(parameters(edited))) {
      throw refusal(
          "it changes the parameters of kernel '%s' from %s to %s, and the host sets the old ones"
              .formatted(kernel.name(), parameters(kernel), parameters(edited)));
    }
    if (!kernel
        .definition()
        .attributes()
        .requiredWorkGroupSize()
        .equals(edited.definition().attributes().requiredWorkGroupSize())) {
      throw refusal("it changes the reqd_work_group_size of kernel '" + kernel.name() + "'");
    }
  }

  private static String parameters(Kernel kernel) {
    return kernel.parameters().stream()
        .map(parameter -> spell(parameter.type()))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String spell(Variable variable) {
    return spell(variable.type()) + " " + variable.name() + " " + variable.type().size();
  }

  /** A struct may keep its name and change its size. */
  private static String spell(Type type) {
    Type held = type instanceof PointerType pointer ? pointer.pointee() : type;
    return held instanceof StructType ? type + " of " + held.size() + " bytes" : type.toString();
  }

  private static SourceFile read(Path path) {
    try {
      return SourceFile.read(path);
    } catch (IOException e) {
      throw new DebugException("cannot read " + path + ": " + FileErrors.reason(e), e);
    }
  }

  private static DebugException refusal(String reason) {
    return new DebugException("the old code stays, since the edit is refused: " + reason);
  }
}
