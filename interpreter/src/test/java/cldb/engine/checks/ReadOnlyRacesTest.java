package cldb.engine.checks;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Argument;
import cldb.engine.Fixture;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.run.PlainRun;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReadOnlyRacesTest {
  /** The first argument is read-only, and the second is its buffer or another. */
  private static List<CheckKind> faults(String body, int secondBuffer) {
    Fixture kernel =
        new Fixture(
            "kernel void k(global int *in, global int *out) { int i = get_global_id(0); %s }"
                .formatted(body),
            4,
            2);
    Buffer second = kernel.buffers.get(secondBuffer);
    List<Argument> arguments =
        List.of(
            new Argument.Memory(kernel.buffers.getFirst().slice(0, 8), Access.READ_ONLY),
            new Argument.Memory(second, Access.READ_WRITE));
    Launch launch = new Launch(kernel.launch.kernel(), kernel.launch.range(), arguments, 1);
    var settings =
        new Settings(Set.of(CheckKind.READ_ONLY, CheckKind.DATA_RACE), Settings.Tier.AUTO);
    return new PlainRun(launch, settings, kernel)
        .run().stream().map(found -> found.first().kind()).distinct().toList();
  }

  @Test
  void writesThatAreMadeAfterTheirReportRace() {
    assertThat(faults("in[0] = i + 1;", 1))
        .containsExactlyInAnyOrder(CheckKind.READ_ONLY, CheckKind.DATA_RACE);
  }

  @Test
  void aReadRacesWithALaterWriteThroughAnotherArgument() {
    String body = "if (i < 2) out[i] = in[1] + 5;";
    assertThat(faults(body, 0)).containsExactly(CheckKind.DATA_RACE);
    assertThat(faults(body, 1)).isEmpty();
  }
}
