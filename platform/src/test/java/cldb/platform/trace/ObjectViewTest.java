package cldb.platform.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ObjectViewTest {
  @Test
  void aKernelMadeAfterABufferStillFollowsItsProgram() {
    List<ObjectView> made =
        List.of(
            object("context", null),
            object("program", "context"),
            object("buffer", "context"),
            object("kernel", "program"),
            object("orphan", "gone"));
    assertEquals(
        List.of("context", "program", "kernel", "buffer", "orphan"),
        ObjectView.inTreeOrder(made).stream().map(ObjectView::id).toList());
  }

  private static ObjectView object(String id, String parent) {
    return new ObjectView(id, id, parent, 1, 1, null, Map.of(), null);
  }
}
