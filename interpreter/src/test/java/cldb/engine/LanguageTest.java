package cldb.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cldb.engine.Settings.Tier;
import cldb.engine.TestDirectives.Directive;
import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ChannelType;
import cldb.engine.fault.Fault;
import cldb.engine.fault.FaultCount;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.PointerType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the kernel {@code test} of every file under {@code src/test/resources/language}, on both
 * tiers. Each pointer parameter gets 4096 zero bytes, which count as uninitialized if its name
 * starts with {@code unset}, each image 4 x 4 red pixels that are NaN, and {@code check.h} has the
 * assertions.
 *
 * <p>Comments set the launch: {@code // global: 8 2}, {@code // local: 4 1}, {@code // offset: 1
 * 0}, {@code // options: -DN=1}, {@code // sub-group: 8} or {@code // lockstep: 8}, {@code //
 * chaos: 1} and {@code // checks: data-race,nan}, which take the place of spot-check. Others give
 * all that it may say: {@code // expect: a line of output}, and on the guilty line {@code // error:
 * text} or {@code // fault: kind text}, with {@code // other: text} on the line of a fault's second
 * place.
 *
 * <p>The property {@code cldb.language} picks the files whose path contains it.
 */
class LanguageTest {
  private static final Path ROOT =
      Path.of(System.getProperty("cldb.root"), "interpreter/src/test/resources/language");
  private static final int BUFFER_BYTES = 4096;

  private record Message(int line, String text) {}

  @TestFactory
  Stream<DynamicTest> onTheInterpreter() throws IOException {
    return tests(Tier.INTERPRETER);
  }

  @TestFactory
  Stream<DynamicTest> onTheJvm() throws IOException {
    return tests(Tier.JVM);
  }

  private static Stream<DynamicTest> tests(Tier tier) throws IOException {
    String chosen = System.getProperty("cldb.language", "");
    try (Stream<Path> walk = Files.walk(ROOT)) {
      List<Path> files =
          walk.filter(file -> file.toString().endsWith(".cl") && file.toString().contains(chosen))
              .sorted()
              .toList();
      assertFalse(files.isEmpty(), "no language test matches '" + chosen + "'");
      return files.stream()
          .map(file -> dynamicTest(ROOT.relativize(file).toString(), () -> check(file, tier)));
    }
  }

  private static void check(Path file, Tier tier) throws IOException {
    String source = Files.readString(file);
    TestDirectives directives = TestDirectives.of(source);
    String options = "-I . " + directives.text("options", "");
    Compilation compilation =
        Program.compiler()
            .build(
                new CompileRequest(SourceFile.read(file), options, ROOT)
                    .withProfile(directives.profile()));
    List<Message> errors =
        compilation.diagnostics().stream()
            .filter(Diagnostic::isError)
            .map(
                error ->
                    new Message(error.span() == null ? 0 : error.span().line(), error.message()))
            .toList();
    assertSays(file, directives.named("error"), errors);
    if (compilation.unit().isPresent()) {
      Kernel kernel = new Program(compilation.unit().get()).kernel("test").orElseThrow();
      run(file, kernel, directives, tier);
    }
  }

  private static void run(Path file, Kernel kernel, TestDirectives directives, Tier tier) {
    List<Argument> arguments = kernel.parameters().stream().map(LanguageTest::argument).toList();
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Launch launch = new Launch(kernel, directives.range(), arguments, 1);
    List<Fault> faults =
        new PlainRun(launch, new Settings(directives.checks(), tier), output::writeBytes)
            .run().stream().map(FaultCount::first).toList();
    assertSays(
        file,
        directives.named("fault"),
        faults.stream()
            .map(fault -> message(fault.span(), fault.kind().id() + " " + fault.message()))
            .toList());
    for (Directive other : directives.named("other")) {
      assertTrue(
          faults.stream()
              .map(Fault::related)
              .filter(Objects::nonNull)
              .anyMatch(related -> matches(other, message(related.span(), related.message()))),
          () -> file + ": no fault points at " + other);
    }
    assertEquals(
        directives.named("expect").stream().map(Directive::text).toList(),
        output.toString(UTF_8).lines().toList(),
        file.toString());
  }

  private static Argument argument(Variable parameter) {
    if (parameter.type() instanceof ImageType) {
      Buffer pixels = Buffer.collected(64);
      pixels.segment().fill((byte) -1);
      Image image =
          new Image(
              pixels,
              Image.Shape.IMAGE_2D,
              ChannelOrder.R.code(),
              ChannelType.FLOAT.code(),
              4,
              4,
              4,
              1,
              16,
              64);
      return new Argument.ImageMemory(image, Access.READ_WRITE);
    }
    if (!(parameter.type() instanceof PointerType pointer)) {
      return new Argument.Value(new byte[(int) parameter.type().size()]);
    }
    if (pointer.space() == AddressSpace.LOCAL) {
      return new Argument.LocalMemory(BUFFER_BYTES);
    }
    Buffer buffer = Buffer.collected(BUFFER_BYTES);
    if (parameter.name().startsWith("unset")) {
      buffer.markUnset();
    }
    return new Argument.Memory(buffer, Access.READ_WRITE);
  }

  private static Message message(Span span, String text) {
    return new Message(span.line(), text);
  }

  /** Every message is expected on its line, and every expected one comes. */
  private static void assertSays(Path file, List<Directive> expected, List<Message> actual) {
    assertTrue(
        expected.stream()
                .allMatch(wanted -> actual.stream().anyMatch(said -> matches(wanted, said)))
            && actual.stream()
                .allMatch(said -> expected.stream().anyMatch(wanted -> matches(wanted, said))),
        () -> file + ": expected " + expected + " but got " + actual);
  }

  /** A fault's directive is its kind, and then any part of its message. */
  private static boolean matches(Directive wanted, Message said) {
    String[] parts = wanted.text().split(" ", wanted.name().equals("fault") ? 2 : 1);
    return wanted.line() == said.line() && Stream.of(parts).allMatch(said.text()::contains);
  }
}
