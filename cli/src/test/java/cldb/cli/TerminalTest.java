package cldb.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each test is a session as the user sees it: the commands are the lines after the prompts. */
@Timeout(60)
class TerminalTest {
  private static final String PROMPT = "(cldb) ";

  private Path launch;

  @BeforeEach
  void writeKernel(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("k.cl"),
        """
        typedef struct { int a[2]; uchar b; } Pair;
        int square(int n) {
          return n * n;
        }
        kernel void k(global int *out) {
          int id = get_global_id(0);
          Pair pair = {{id, 17}, 200};
          int area = square(id);
          out[id] = area;
        }
        """);
    launch =
        Files.writeString(
            folder.resolve("k.json"),
            """
            {"source": "k.cl", "globalSize": 5, "kernelArgs": {"out": {"count": 4}}}\
            """);
  }

  private void expect(String session) {
    var commands = new StringBuilder();
    session
        .lines()
        .filter(line -> line.startsWith(PROMPT))
        .forEach(line -> commands.append(line.substring(PROMPT.length())).append('\n'));
    Transcript result = Transcript.typing(commands.toString(), "debug", launch);
    assertThat(result.out().replace('\t', ' ')).isEqualTo(session);
    assertThat(result.exitCode()).isZero();
  }

  @Test
  void printsTheLaunchsNumber() {
    expect(
        """
        (cldb) b k.cl:8 if @launch == 1 && @(3)
        Breakpoint 1 at k.cl:8 if @launch == 1 && @(3)
        (cldb) r
        Breakpoint 1, work-item (3,0,0), k (out) at k.cl:8
        8   int area = square(id);
        (cldb) p id + @nth
        id + @nth = 4
        """);
  }

  @Test
  void stepsThroughCallsAndBack() {
    expect(
        """
        (cldb) b k.cl:8 if @(3)
        Breakpoint 1 at k.cl:8 if @(3)
        (cldb) r
        Breakpoint 1, work-item (3,0,0), k (out) at k.cl:8
        8   int area = square(id);
        (cldb) s
        work-item (3,0,0), square (n=3) at k.cl:3
        3   return n * n;
        (cldb) bt
        #0  square (n=3) at k.cl:3
        #1  k (out) at k.cl:8
        (cldb) up
        #1  k (out) at k.cl:8
        8   int area = square(id);
        (cldb) info locals
        id = 3
        pair = {a = {3, 17}, b = 200}
        (cldb) down
        #0  square (n=3) at k.cl:3
        3   return n * n;
        (cldb) finish
        work-item (3,0,0), k (out) at k.cl:8
        8   int area = square(id);
        (return) square = 9
        (cldb) n
        9   out[id] = area;
        (cldb) reverse-next
        8   int area = square(id);
        (cldb) list 7,8
          7   Pair pair = {{id, 17}, 200};
        > 8   int area = square(id);
        """);
  }

  @Test
  void showsAndChangesValues() {
    expect(
        """
        (cldb) tbreak 9 if id == 2
        Temporary breakpoint 1 at k.cl:9 if id == 2
        (cldb) display area
        1: area
        (cldb) run
        Temporary breakpoint 1, work-item (2,0,0), k (out) at k.cl:9
        9   out[id] = area;
        1: area = 4
        (cldb) set var area = 255
        (cldb) p/x area
        area = 0xff
        (cldb) whatis pair.b
        type = uchar
        (cldb) undisplay
        (cldb) watch out[3]
        Watchpoint 2 on out[3]
        (cldb) c
        out[3] was written: 9
        Watchpoint 2, work-item (3,0,0), k (out) at k.cl:9
        9   out[id] = area;
        (cldb) p out[1]@9
        out[1]@9 = {1, 255, 9, <end of the memory>}
        (cldb) :focus 1
        work-item (1,0,0), k (out) at k.cl:9
        9   out[id] = area;
        """);
  }

  @Test
  void breakpointsKeepTheirNumbersThroughChangesAndRuns() {
    expect(
        """
        (cldb) break square
        Breakpoint 1 in square
        (cldb) ignore 1 2
        Breakpoint 1 in square, on hits >2
        (cldb) log 9 area {area}
        Breakpoint 2 at k.cl:9, logs area {area}
        (cldb) condition 2 id == 1
        Breakpoint 2 at k.cl:9 if id == 1, logs area {area}
        (cldb) run
        area 1
        Breakpoint 1, work-item (2,0,0), square (n=2) at k.cl:3
        3   return n * n;
        (cldb) delete 2
        (cldb) disable
        (cldb) info b
        Breakpoint 1 in square, on hits >2 [disabled]
        (cldb) run
        error: write to out[4] (bytes 16..19) is outside argument 'out', which has 16 bytes [out-of-bounds]
        work-item (4,0,0), k (out) at k.cl:9
        9   out[id] = area;
        (cldb) kill
        [killed]
        """);
  }

  @Test
  void mistakesAreToldAndTheSessionGoesOn() {
    expect(
        """
        (cldb) next
        error: the program is not running; 'run' starts it
        (cldb) contineu
        error: unknown command 'contineu'; did you mean 'continue'?
        (cldb) rev
        error: 'rev' could be reverse-step, reverse-next, reverse-continue
        (cldb) delete 7
        error: there is no breakpoint 7
        (cldb) start
        work-item (0,0,0), k (out) at k.cl:6
        6   int id = get_global_id(0);
        (cldb) up
        error: this is the outermost call
        (cldb) list 99
        error: k.cl has the lines 1 to 10
        (cldb) advance nowhere
        error: cannot go to that place: this launch's program does not hold it
        (cldb) advance 9
        9   out[id] = area;
        (cldb) info breakpoints
        There are no breakpoints.
        """);
  }

  @Test
  void untilLeavesLoopsAndAdvanceStopsAtTheReturn() throws IOException {
    Files.writeString(
        launch.resolveSibling("k.cl"),
        """
        int sum(int n) {
          int total = 0;
          for (int i = 0; i < n; i++)
            total += i;
          if (n < 0)
            total = -1;
          return total;
        }
        kernel void k(global int *out) {
          out[0] = sum(10);
        }
        """);
    expect(
        """
        (cldb) tbreak 4
        Temporary breakpoint 1 at k.cl:4
        (cldb) run
        Temporary breakpoint 1, work-item (0,0,0), sum (n=10) at k.cl:4
        4     total += i;
        (cldb) until
        5   if (n < 0)
        (cldb) bt full
        #0  sum (n=10) at k.cl:5
            total = 45
        #1  k (out) at k.cl:10
        (cldb) advance 6
        work-item (0,0,0), k (out) at k.cl:10
        10   out[0] = sum(10);
        (return) sum = 45
        """);
  }

  @Test
  void sharesTemporaryBreakpointsAndChangesWithTheConsole() {
    expect(
        """
        (cldb) tbreak 7
        Temporary breakpoint 1 at k.cl:7
        (cldb) :untbreak
        removed a temporary breakpoint at k.cl:7
        (cldb) :tbreak square if n == 1
        set a temporary breakpoint in square if n == 1
        (cldb) info breakpoints
        Temporary breakpoint 2 in square if n == 1
        (cldb) run
        Temporary breakpoint 2, work-item (1,0,0), square (n=1) at k.cl:3
        3   return n * n;
        (cldb) up
        #1  k (out) at k.cl:8
        8   int area = square(id);
        (cldb) finish
        work-item (2,0,0), k (out) at k.cl:6
        6   int id = get_global_id(0);
        (cldb) :changed
        out: 1 of 4 elements changed
          out[1] = 1, was 0
        (cldb) info breakpoints
        There are no breakpoints.
        """);
  }

  @Test
  void meetsHabitsFromGdb() {
    expect(
        """
        (cldb) b 7
        Breakpoint 1 at k.cl:7
        (cldb) b square
        Breakpoint 2 in square
        (cldb) b 5
        Breakpoint 3 at k.cl:5
        (cldb) b 9 if id == 3
        Breakpoint 4 at k.cl:9 if id == 3
        (cldb) disable 1-3
        (cldb) clear square
        Deleted breakpoint 2
        (cldb) run
        Breakpoint 4, work-item (3,0,0), k (out) at k.cl:9
        9   out[id] = area;
        (cldb) clear
        Deleted breakpoint 4
        (cldb) p/t area
        area = 1001
        (cldb) p *out@id
        *out@3 = {0, 1, 4}
        (cldb) p @(3) && id
        @(3) && id = 1
        (cldb) ptype pair
        type = Pair { int[2] a; uchar b; }
        (cldb) x/4d out
        error: unknown command 'x'; 'print *POINTER@N' shows N elements
        (cldb) info registers
        error: unknown topic 'registers'; try 'help info'
        """);
  }

  @Test
  void readsFirstCommandsFromFile() throws IOException {
    Path file =
        Files.writeString(launch.resolveSibling("setup"), "\uFEFF# mine\r\n  break 8 if @(2)\r\n");
    assertThat(Transcript.of("debug", "-ex", "run", "-x", file, launch).out())
        .contains("Breakpoint 1, work-item (2,0,0)")
        .doesNotContain("error");
  }

  @Test
  void readsFirstCommandsBehindALatin1Comment() throws IOException {
    Path file =
        Files.writeString(launch.resolveSibling("setup"), "# Größe\nbreak 8\nrun", ISO_8859_1);
    assertThat(Transcript.of("debug", "-x", file, launch).out())
        .contains("Breakpoint 1, work-item");
  }

  @Test
  void faultsReachTheExitCodeAndSarif() {
    Path sarif = launch.resolveSibling("r.sarif");
    Transcript result =
        Transcript.of(
            "debug", "-ex", "run", "-ex", "c", "--error-exitcode", 9, "--sarif", sarif, launch);
    assertThat(result.exitCode()).isEqualTo(9);
    assertThat(sarif).content().contains("out-of-bounds");
  }
}
