package cldb.engine.lower;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Label;
import cldb.frontend.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The targets of {@code goto} and {@code case}. A jump may skip declarations, and bytecode must not
 * read what it never set, so the way in passes code that leaves those variables undefined.
 */
final class JumpLowering {
  /** The declared variables at one point, the latest first. Points share their tails. */
  private record Live(Variable variable, @Nullable Live earlier, int depth) {}

  private record Point(Label label, @Nullable Live live) {}

  private final Context context;
  private final CodeBuilder code;
  private final Map<cldb.frontend.tree.JumpLabel, Point> placed = new HashMap<>();
  private final Map<cldb.frontend.tree.JumpLabel, List<Point>> waiting = new HashMap<>();
  private @Nullable Live live;

  JumpLowering(Context context) {
    this.context = context;
    this.code = context.code;
  }

  void declared(Variable variable) {
    live = new Live(variable, live, depth() + 1);
  }

  /** How many variables are declared here. */
  int depth() {
    return depthOf(live);
  }

  void leaveTo(int depth) {
    while (live != null && live.depth() > depth) {
      live = live.earlier();
    }
  }

  void jump(cldb.frontend.tree.JumpLabel target) {
    Point behind = placed.get(target);
    if (behind == null) {
      code.jump(forward(target));
    } else {
      enter(skipped(live, behind.live()), behind.label());
    }
  }

  /** The label that a jump from here takes to a target that is yet to be placed. */
  Label forward(cldb.frontend.tree.JumpLabel target) {
    Point source = new Point(new Label(), live);
    waiting.computeIfAbsent(target, _ -> new ArrayList<>()).add(source);
    return source.label();
  }

  void place(cldb.frontend.tree.JumpLabel target) {
    Label here = new Label();
    List<Label> direct = new ArrayList<>();
    for (Point source : waiting.getOrDefault(target, List.of())) {
      List<Variable> skipped = skipped(source.live(), live);
      if (skipped.isEmpty()) {
        direct.add(source.label());
      } else {
        context.jump(here);
        code.add(source.label());
        enter(skipped, here);
      }
    }
    for (Label label : direct) {
      code.add(label);
    }
    code.add(here);
    placed.put(target, new Point(here, live));
  }

  private void enter(List<Variable> skipped, Label destination) {
    for (Variable variable : skipped) {
      context.declarations.leaveUndefined(variable);
    }
    code.jump(destination);
  }

  /** The variables that are declared at the destination but not at the source. */
  @SuppressWarnings("ReferenceEquality") // a shared tail is the same object
  private static List<Variable> skipped(@Nullable Live source, @Nullable Live destination) {
    List<Variable> skipped = new ArrayList<>();
    Live from = source;
    Live to = destination;
    while (to != null && to != from) {
      if (from != null && from.depth() >= to.depth()) {
        from = from.earlier();
      } else {
        skipped.add(to.variable());
        to = to.earlier();
      }
    }
    return skipped;
  }

  private static int depthOf(@Nullable Live point) {
    return point == null ? 0 : point.depth();
  }
}
