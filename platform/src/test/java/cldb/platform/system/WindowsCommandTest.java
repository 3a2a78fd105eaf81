package cldb.platform.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowsCommandTest {
  @Test
  void doublesBackslashesOnlyBeforeAQuote() {
    assertThat(WindowsCommand.line(List.of("a\\b", "", "c d\\", "e\\\"f", "*")))
        .isEqualTo("a\\b \"\" \"c d\\\\\" \"e\\\\\\\"f\" \"*\"");
  }

  @Test
  void wordsForABatchFileStayText() throws IOException {
    assertThat(WindowsCommand.batchLine(List.of("C:\\go.bat", "a&b", "-x")))
        .endsWith("/c \"C:\\go.bat \"a&b\" -x\"");
    assertThatIOException()
        .isThrownBy(() -> WindowsCommand.batchLine(List.of("go.bat", "%PATH%")))
        .withMessageContaining("'%PATH%'");
  }

  @Test
  void findsAProgramInTheWorkingDirectoryAndThenOnThePath(@TempDir Path folder) throws IOException {
    Path tools = Files.createDirectory(folder.resolve("my tools"));
    Path onPath = Files.createFile(tools.resolve("host.exe"));
    String searchPath = "absent;\"" + tools + "\"";
    Files.createFile(folder.resolve("host"));
    assertThat(WindowsCommand.find("host", folder, searchPath)).isEqualTo(onPath);
    assertThatIOException().isThrownBy(() -> WindowsCommand.find("./host", folder, searchPath));
    Path near = Files.createFile(folder.resolve("host.cmd"));
    assertThat(WindowsCommand.find("host", folder, searchPath)).isEqualTo(near);
  }
}
