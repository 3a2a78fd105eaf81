package cldb.dap;

import static cldb.dap.ScriptHost.scripted;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random launches, copies and host writes: every past moment and :writer against a model. */
class RandomRunTest extends Scenario {
  private static final int CELLS = 16;
  private static final String NAMES = "ABH";

  /** {@code writer} is a call's name, or a launch's number and its work-item. */
  private record Cell(int value, String writer) {}

  private final Map<Character, Cell[]> model = new HashMap<>();
  private final List<String> commands = new ArrayList<>();

  /** For each launch, its first argument as it found it. */
  private final List<Cell[]> found = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void agreesWithTheModel(long seed) throws IOException {
    Path source =
        write(
            "mix.cl",
            """
            kernel void mix(global int *to, global int *from, int n) {
              int id = get_global_id(0); // @entry
              if (id % 5 == n % 5) to[id] = from[id] + n % 2;
            }
            """);
    var random = new Random(seed);

    for (int i = 0; i < 60; i++) {
      addCommand(random);
    }
    launch('H', 'A', 1);
    editor.runTo(
        scripted(source, "", commands.toArray(String[]::new)),
        source,
        "entry",
        "@launch == " + found.size());
    for (int i = 0; i < 25; i++) {
      int launch = 1 + random.nextInt(found.size());
      check(launch, found.get(launch - 1), random.nextInt(CELLS));
    }
    assertEquals(0, editor.finish());
    model.forEach(
        (name, cells) ->
            assertContains(
                editor.output(),
                "sum " + name + " = " + Arrays.stream(cells).mapToInt(Cell::value).sum() + "\n"));
  }

  private void check(int launch, Cell[] cells, int cell) {
    editor.go(":launch " + launch);
    for (int i = 0; i < CELLS; i++) {
      assertEquals("" + cells[i].value(), editor.value("to[" + i + "]"));
    }
    String note = editor.go(":writer to[" + cell + "]").text("description");
    String frame = editor.frames().getFirst().text("name");
    String writer =
        note.contains("nothing is known")
            ? "nobody"
            : frame.equals("mix") ? editor.value("@launch") + " " + editor.value("id") : frame;
    assertEquals(cells[cell].writer(), writer, () -> "cell " + cell + " at launch " + launch);
  }

  private void addCommand(Random random) {
    char to = NAMES.charAt(random.nextInt(NAMES.length()));
    char from = NAMES.charAt(random.nextInt(NAMES.length()));
    int cell = random.nextInt(CELLS - 1);
    int fresh = 1000 * (commands.size() + 1);
    switch (random.nextInt(10)) {
      case 0 -> set("write", to, cell, fresh, "clEnqueueWriteBuffer");
      case 1 -> set("fill", to, cell, fresh, "clEnqueueFillBuffer");
      case 2 -> set("map", to == 'H' ? 'A' : to, cell, fresh, "clEnqueueUnmapMemObject");
      case 3 -> {
        set("poke", 'H', cell, fresh, "clEnqueueNDRangeKernel");
        launch('H', from, random.nextInt(10));
      }
      case 4, 5 -> {
        commands.add("copy %s %s %d".formatted(to, from, cell));
        cells(to)[cell + 1] = cells(from)[cell];
      }
      case 6 -> {
        commands.add("release B");
        model.remove('B');
      }
      default -> launch(to, from, random.nextInt(10));
    }
  }

  private void set(String verb, char to, int cell, int value, String call) {
    commands.add("%s %s %d %d".formatted(verb, to, cell, value));
    cells(to)[cell] = new Cell(value, call);
  }

  private void launch(char to, char from, int n) {
    commands.add("mix %s %s %d".formatted(to, from, n));
    found.add(cells(to).clone());
    for (int id = n % 5; id < CELLS; id += 5) {
      cells(to)[id] = new Cell(cells(from)[id].value() + n % 2, found.size() + " " + id);
    }
  }

  private Cell[] cells(char name) {
    return model.computeIfAbsent(
        name,
        _ -> {
          Cell[] cells = new Cell[CELLS];
          Arrays.fill(cells, new Cell(0, name == 'H' ? "nobody" : "clCreateBuffer"));
          return cells;
        });
  }
}
