package cldb.cli;

import cldb.engine.Kernel;
import cldb.engine.Program;
import cldb.engine.jit.CompiledKernel;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.platform.api.Platform;
import java.nio.file.Path;
import java.util.List;

/**
 * Sets up on another core what a command will need, while its arguments are read and a host starts.
 */
final class Preload {
  private Preload() {}

  static void forCommand(String name) {
    List<Runnable> parts =
        switch (name) {
          case "exec", "dap", "debug" ->
              List.of(Preload::api, Preload::compiler, CompiledKernel::warmUp);
          case "run" -> List.of(Preload::compiler, CompiledKernel::warmUp);
          case "check" -> List.of(Preload::compiler);
          default -> List.of();
        };
    Thread.ofPlatform().name("cldb-preload").daemon().start(() -> parts.forEach(Runnable::run));
  }

  private static void api() {
    var _ = Platform.attachments(0);
  }

  private static void compiler() {
    SourceFile source =
        SourceFile.of("preload", "kernel void k(global int *a) { a[get_global_id(0)] += 1; }");
    Program.compiler()
        .build(new CompileRequest(source, "", Path.of("")))
        .unit()
        .ifPresent(unit -> new Program(unit).kernels().forEach(Kernel::function));
  }
}
