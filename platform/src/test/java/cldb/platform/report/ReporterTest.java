package cldb.platform.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.WorkItemId;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.platform.stack.HostFrame;
import cldb.platform.stack.HostStack;
import cldb.platform.trace.Problem;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReporterTest {
  private final StringBuilder out = new StringBuilder();
  private final Reporter reporter = new Reporter(AllChecks.defaults(), out::append);

  private static Fault overrun(String comment) {
    var file = SourceFile.of("my k.cl", "  p[9] = 1; " + comment + "\nput(p);\n");
    int call = file.lineStart(2);
    return new Fault(
        CheckKind.OUT_OF_BOUNDS,
        "write to p[9] is outside",
        new WorkItemId(3, 0, 0),
        List.of(
            new Fault.Caller("put", new Span(file, 2, 6)),
            new Fault.Caller("k", new Span(file, call, call + 6))),
        null);
  }

  private static Problem problem(Problem.Kind kind, String explanation) {
    return new Problem(kind, "clFinish", 1, 1, "CL_INVALID_VALUE", explanation, List.of(), 1);
  }

  @Test
  void namesTheHostsLineInTextAndSarif(@TempDir Path folder) throws Exception {
    reporter.fault(overrun(""), 1, "k", 1, calledAt(7));
    for (int line : new int[] {8, 9, 9}) {
      reporter.problem(
          new Problem(
              Problem.Kind.FAILED_CALL,
              "clFinish",
              1,
              1,
              "CL_X",
              "no",
              List.of(calledAt(line)),
              1));
    }
    reporter.finish();
    assertThat(out.toString())
        .contains(
            "launch 1\n  enqueued at host.py:7\n",
            "[api-error]\n  at host.py:8\n",
            "[api-error]\n  at host.py:9\n",
            "1 more time at host.py:9: clFinish");
    reporter.writeSarif(folder.resolve("r.sarif"), Optional.empty(), Path.of("python3"));
    assertThat(Files.readString(folder.resolve("r.sarif")).replaceAll("\\s", ""))
        .contains(
            "host.py\"},\"region\":{\"startLine\":7", "host.py\"},\"region\":{\"startLine\":8")
        .doesNotContain("binding.py", "python3");
  }

  @Test
  void aRuleForAHostsLineSilencesNoOtherLine() {
    var rules =
        new Suppressions(
            List.of(
                new Suppression(null, null, "host.py", 7, null, null),
                new Suppression(null, null, "host.py", 8, null, null)));

    assertTrue(rules.covers(at(Problem.Kind.FAILED_CALL, 7)));
    assertFalse(rules.covers(at(Problem.Kind.FAILED_CALL, 9)));
    assertTrue(rules.covers(at(Problem.Kind.RACE, 9, 7)));
    assertTrue(rules.covers(at(Problem.Kind.LEAK, 7, 8)));
    assertFalse(rules.covers(at(Problem.Kind.LEAK, 7, 9)));
  }

  @Test
  void ignoringAFailedCallCoversItsLineAlone() {
    var ignored = new Suppressions(List.of(Suppression.like(at(Problem.Kind.FAILED_CALL, 7))));

    assertTrue(ignored.covers(at(Problem.Kind.FAILED_CALL, 7)));
    assertFalse(ignored.covers(at(Problem.Kind.FAILED_CALL, 8)));
  }

  private static Problem at(Problem.Kind kind, int... lines) {
    List<HostStack> stacks = IntStream.of(lines).mapToObj(ReporterTest::calledAt).toList();
    return new Problem(kind, "clFinish", 1, 1, "CL_X", "wrong", stacks, 1);
  }

  private static HostStack calledAt(int line) {
    String binding = Path.of("binding.py").toAbsolutePath().toString();
    String host = Path.of("host.py").toAbsolutePath().toString();
    return HostStack.of(
        List.of(
            new HostFrame("enqueue", "", binding, 1, HostFrame.Owner.BINDING),
            new HostFrame("step", "", host, line, HostFrame.Owner.PROGRAM)));
  }

  @Test
  void reportsEachPlaceOnceAcrossLaunchesAndBuilds() {
    reporter.fault(overrun(""), 5, "k", 2, HostStack.NONE);
    reporter.fault(overrun(""), 7, "k", 3, HostStack.NONE);
    reporter.finish();
    assertEquals(
        """
        my k.cl:1:3: error: write to p[9] is outside [out-of-bounds]
          p[9] = 1;\s
          ^~~~
          in 'put', called by 'k' at my k.cl:2:1
          work-item (3,0,0) of kernel 'k', launch 2; and 4 more times
        my k.cl:1:3: note: 7 more times in later launches, 12 in all (out-of-bounds)
        """,
        out.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          // cldb: ignore out-of-bounds                   | true
          /* meant; cldb:ignore nan, out-of-bounds */     | true
          // cldb: ignore nan                             | false
          // cldb: ignore out-of-bounds-later             | false
          /* */ printf("cldb: ignore out-of-bounds");     | false
          """)
  void commentSilencesItsKinds(String comment, boolean isSilent) {
    reporter.fault(overrun(comment), 1, "k", 1, HostStack.NONE);
    assertEquals(isSilent, out.isEmpty());
    assertEquals(!isSilent, reporter.foundErrors());
  }

  @Test
  void commentAtTheEndOfAnEnormousLineSilencesAllOfIt() {
    Fault fault = overrun("p[9] = 1; ".repeat(1_000_000) + "// cldb: ignore out-of-bounds");
    for (int i = 0; i < 1_000_000; i++) {
      reporter.fault(fault, 1, "k", 1, HostStack.NONE);
    }
    assertEquals("", out.toString());
  }

  @Test
  void warningsAreNoErrorsAndLeaksWaitToBeAskedFor() {
    reporter.problem(problem(Problem.Kind.LEAK, "a buffer"));
    reporter.problem(problem(Problem.Kind.WARNING, "odd"));
    assertFalse(reporter.foundErrors());
    reporter.problem(problem(Problem.Kind.FAILED_CALL, "bad\nlog"));
    assertTrue(reporter.foundErrors());
    assertEquals(
        """
        cldb: warning: clFinish: odd [api-error]
        cldb: error: clFinish returned CL_INVALID_VALUE: bad [api-error]
          log
        """,
        out.toString());
  }

  @Test
  void noCheckHidesBugOfCldb() {
    var unchecked = new Reporter(Set.of(), out::append);
    unchecked.problem(problem(Problem.Kind.FAILED_CALL, "the host's"));
    assertTrue(out.isEmpty());
    unchecked.problem(problem(Problem.Kind.INTERNAL_ERROR, "see the log"));
    assertTrue(out.toString().contains("see the log"));
  }

  @Test
  void countsWhatComesAfterTheLimit() {
    for (int i = 0; i < Reporter.MAX_FINDINGS + 2; i++) {
      reporter.problem(problem(Problem.Kind.WARNING, "number " + i));
    }
    reporter.finish();
    assertTrue(out.toString().endsWith("cldb: note: 2 more came after the first 10000\n"));
  }

  @Test
  void writesSarif(@TempDir Path folder) throws IOException {
    reporter.problem(problem(Problem.Kind.WARNING, "left out"));
    reporter.fault(overrun(""), 5, "k", 1, HostStack.NONE);
    reporter.fault(overrun(""), 1, "k", 2, HostStack.NONE);
    reporter.writeSarif(folder.resolve("r.sarif"), Optional.empty(), Path.of("my host.py"));
    JsonObject log =
        JsonParser.parseString(Files.readString(folder.resolve("r.sarif"))).getAsJsonObject();
    JsonObject result = first(first(log, "runs"), "results");
    assertEquals("out-of-bounds", result.get("ruleId").getAsString());
    assertEquals(6, result.get("occurrenceCount").getAsInt());
    assertEquals(2, first(result, "stacks").getAsJsonArray("frames").size());
    assertEquals(
        JsonParser.parseString(
            "{artifactLocation: {uri: 'my%20k.cl'},"
                + " region: {startLine: 1, startColumn: 3, endColumn: 7}}"),
        first(result, "locations").get("physicalLocation"));
  }

  @Test
  void noChecksRuleIsThatOfACompilersMessage() {
    for (String id : AllChecks.ids()) {
      // What spot-check finds bears the kind of another check.
      assertEquals(id.equals("spot-check"), Rules.description(id).endsWith("does not build."), id);
    }
  }

  @Test
  void sarifGivesEveryResultAPlaceAndEveryRuleItsHelp(@TempDir Path folder) throws IOException {
    reporter.problem(problem(Problem.Kind.FAILED_CALL, "bad"));
    reporter.writeSarif(folder.resolve("r.sarif"), Optional.empty(), Path.of("my host.py"));
    JsonObject run =
        first(
            JsonParser.parseString(Files.readString(folder.resolve("r.sarif"))).getAsJsonObject(),
            "runs");
    assertEquals(
        JsonParser.parseString("{uri: 'my%20host.py'}"),
        first(first(run, "results"), "locations")
            .getAsJsonObject("physicalLocation")
            .get("artifactLocation"));
    JsonObject rule = first(run.getAsJsonObject("tool").getAsJsonObject("driver"), "rules");
    assertTrue(rule.get("fullDescription").toString().contains("returned an error code"));
    assertTrue(rule.get("help").toString().contains("--trace"));
  }

  private static JsonObject first(JsonObject parent, String array) {
    return parent.getAsJsonArray(array).get(0).getAsJsonObject();
  }

  @Test
  void internalErrorNamesItsLog() throws IOException {
    String message = InternalErrors.describe("testing", new IllegalStateException("the cause"));
    Path log = Path.of(message.substring(message.lastIndexOf(" in ") + 4));
    assertTrue(message.startsWith("internal error while testing;"), message);
    assertTrue(Files.readString(log).contains("IllegalStateException: the cause"));
    Files.delete(log);
  }
}
