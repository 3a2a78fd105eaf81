package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.frontend.source.SourceFile;
import cldb.lsp.kernel.CompileProblems;
import cldb.lsp.kernel.Completions;
import cldb.lsp.kernel.Definitions;
import cldb.lsp.kernel.Hovers;
import cldb.lsp.kernel.InactiveCode;
import cldb.lsp.kernel.Outline;
import cldb.lsp.kernel.ReferenceSearch;
import cldb.lsp.kernel.Renames;
import cldb.lsp.kernel.SignatureHints;
import cldb.lsp.launch.LaunchCompletions;
import cldb.lsp.launch.LaunchProblems;
import cldb.lsp.project.Project;
import cldb.lsp.project.SourceUnit;
import cldb.lsp.text.Positions;
import cldb.platform.sources.HostBuilds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;

/** Any text gets an answer to each of an editor's questions, as a source or as a launch file. */
record EditingTarget(Path folder) implements FuzzTarget {
  private static final int SEEDS = 30;
  private static final int LONGEST_SEED = 1000;
  private static final Pattern MAY_NAME_A_FOLDER = Pattern.compile("include|\\\\|\"[^\"\n]*/");

  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    new CompilerTarget()
        .seeds().stream()
            .filter(seed -> seed.length < LONGEST_SEED && isSafe(new String(seed, UTF_8)))
            .limit(SEEDS)
            .forEach(seeds::add);
    seeds.addAll(Examples.bytes(Examples.files("test-kernels", "*.cldb.json")));
    seeds.addAll(
        Examples.bytes(
            List.of(
                "{'source': 'k.cl', 'kernelArgs': {'p': [{'e': 'A'}], 'i': {'channelType': ''}}}"
                    .replace('\'', '"'))));
    return seeds;
  }

  @Override
  public List<String> words() throws IOException {
    return Examples.languageWords();
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    String text = new String(input, UTF_8);
    if (!isSafe(text)) {
      return false;
    }
    Project project = new Project(new HostBuilds(folder.resolve("builds")));
    boolean isJson = text.startsWith("{");
    Path file = folder.toAbsolutePath().normalize().resolve(isJson ? "a.cldb.json" : "a.cl");
    project.documents().open(file.toUri().toString(), "opencl", 1, text);
    int offset = Math.floorMod(text.hashCode(), text.length() + 1);
    Position cursor = Positions.position(SourceFile.of("", text), offset);
    if (isJson) {
      Files.writeString(
          folder.resolve("k.cl"),
          "typedef struct { enum { A } e; } S; kernel void k(global S *p, image2d_t i) {}");
      LaunchProblems.of(project, file);
      LaunchCompletions.at(project, file, cursor, true);
      return true;
    }
    SourceUnit unit = project.unitOf(file).orElseThrow();
    CompileProblems.of(unit, project.documents());
    InactiveCode.asHints(unit, file);
    InactiveCode.asTokens(project, file);
    Outline.of(project, file);
    Completions.at(project, file, cursor, false);
    SignatureHints.at(project, file, cursor);
    Hovers.at(project, file, cursor);
    Definitions.of(project, file, cursor);
    ReferenceSearch.to(project, file, cursor, true);
    try {
      Renames.rename(project, file, cursor, "fresh");
    } catch (ResponseErrorException _) {
      // The editor shows the reason.
    }
    return true;
  }

  private static boolean isSafe(String text) {
    return !MAY_NAME_A_FOLDER.matcher(text).find();
  }
}
