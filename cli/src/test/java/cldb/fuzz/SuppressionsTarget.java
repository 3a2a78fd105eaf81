package cldb.fuzz;

import cldb.engine.fault.CheckKind;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.SuppressionFile;
import cldb.platform.report.Suppressions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Any file of suppressions gives rules that can be matched, or its ordinary error. */
record SuppressionsTarget(Path folder) implements FuzzTarget {
  private static final Span PLACE = new Span(SourceFile.of("lib/deep/scan.cl", "a[i] = 1;"), 0, 4);

  @Override
  public List<byte[]> seeds() {
    return Examples.bytes(
        Stream.of(
                "{'kind': 'data-race', 'kernel': 'scan_*', 'file': 'lib/**/*.cl', 'line': 1}",
                "{'file': '../lib/s?an.cl'}, // a comment\n{}",
                "{'kind': 'api-error', 'call': 'clGet*', 'message': '*INVALID*'}")
            .map(rules -> ("{'version': 1, 'ignore': [" + rules + "]}").replace('\'', '"'))
            .toList());
  }

  @Override
  public List<String> words() throws IOException {
    return Examples.matches("vscode-extension/schemas", "suppressions*", "(\"[\\w-]+\")");
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    try {
      new Suppressions(SuppressionFile.read(Files.write(folder.resolve("rules.json"), input)))
          .covers(CheckKind.DATA_RACE, "scan_up", PLACE);
      return true;
    } catch (LaunchFileException _) {
      return false;
    }
  }
}
