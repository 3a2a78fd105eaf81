package cldb.platform.sources;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostSourcesTest {
  private static final String KERNEL = "kernel void k(global int *a) {\n  a[0] = 1;\n}\n";

  @TempDir Path folder;

  @Test
  void aFileThatTheHostsSourceNamesIsFoundIfItHoldsTheText() throws IOException {
    Path kernels = Files.createDirectories(folder.resolve("my kernels"));
    Files.writeString(kernels.resolve("other.cl"), "kernel void other() { int i; }\n");
    Files.writeString(kernels.resolve("used.cl"), KERNEL);
    Path host =
        Files.writeString(
            folder.resolve("host.py"),
            "a = open('my kernels/other.cl')\nb = open(\"my kernels/used.cl\")\nc = 'absent.cl'\n");
    Path elsewhere = Files.createDirectories(folder.resolve("build"));
    SourceFile built =
        new SourceNames()
            .locate(
                new CompileRequest(
                    SourceFile.of("program#1", KERNEL), "", elsewhere, Map.of(), null))
            .source();
    HostSources.builtBy(built, () -> List.of(host));
    assertThat(built.origins().fileNames(built)).singleElement().asString().endsWith("used.cl");
  }
}
