package cldb.platform.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource({
    "lib/*.cl, /src/lib/scan.cl, true",
    "lib/*.cl, /src/mylib/scan.cl, false",
    "lib/*.cl, /src/lib/deep/scan.cl, false",
    "lib/**.cl, /src/lib/deep/scan.cl, true",
    "lib/**/scan.cl, /src/lib/scan.cl, true",
    "lib/**/scan.cl, /src/lib/a/b/scan.cl, true",
    "lib/**/scan.cl, /src/lib/rescan.cl, false",
    "/lib/scan.cl, /src/lib/scan.cl, false",
    "/src/lib/sca?.cl, /src/lib/scan.cl, true",
    "lib\\scan.cl, C:\\src\\lib\\scan.cl, true",
    "a(1)+.cl, a(1)+.cl, true",
    "a.cl, abcl, false"
  })
  void paths(String pattern, String path, boolean matches) {
    assertEquals(matches, Glob.matchesPath(pattern, path));
  }

  @Test
  void namesMatchWhole() {
    assertTrue(Glob.matches("scan_*", "scan_up/down"));
    assertFalse(Glob.matches("scan", "scan_up"));
    assertFalse(Glob.matches("*a".repeat(50) + "b", "a".repeat(200)));
  }
}
