package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Geometry;
import java.util.List;

/** NVIDIA's instructions among the lanes of a warp, and its registers that name a work-item. */
final class PtxLanes {
  private PtxLanes() {}

  static Lane special(AssemblyStep step, String name) {
    BuiltinCall call = step.call;
    if (name.matches("%n?(tid|ctaid)\\.[xyz]")) {
      Geometry geometry =
          switch (name.substring(1, name.indexOf('.'))) {
            case "tid" -> Geometry.LOCAL_ID;
            case "ntid" -> Geometry.LOCAL_SIZE;
            case "ctaid" -> Geometry.GROUP_ID;
            default -> Geometry.NUM_GROUPS;
          };
      Constant dimension = Constant.of(name.charAt(name.length() - 1) - 'x');
      return new Lane(call.code(), LONG, call.code().query(geometry, dimension)).to(UINT);
    }
    Lane one = call.constant(UINT, 1);
    Lane lane = WorkItemRows.lane(call);
    Lane own = one.shiftedLeft(lane);
    return switch (name) {
      case "%laneid" -> lane;
      case "WARP_SZ" -> WorkItemRows.width(call);
      case "%lanemask_eq" -> own;
      case "%lanemask_lt" -> own.minus(one);
      case "%lanemask_le" -> own.plus(own).minus(one);
      case "%lanemask_ge" -> own.negated();
      case "%lanemask_gt" -> own.plus(own).negated();
      default ->
          throw step.line.mistake(
              "'"
                  + name
                  + "' is no operand, no register of this statement, and none that cldb has");
    };
  }

  /** A lane whose source lies outside its segment of the warp keeps its own value. */
  static void shuffle(AssemblyStep step) {
    requireUnguarded(step);
    Collective lanes =
        Collective.ofActiveLanes(step.call, List.of(step.get(1, step.integerType(32))));
    Lane lane = lanes.lane().to(INT);
    Lane five = lane.constant(31);
    Lane b = step.get(2, INT).and(five);
    Lane segment = step.get(3, INT).shiftedRight(Byte.SIZE).and(five);
    Lane within = segment.xor(five);
    Lane bound = lane.and(segment).or(step.get(3, INT).and(within));
    String mode = step.oneOf("up", "down", "bfly", "idx");
    Lane source =
        switch (mode) {
          case "up" -> lane.minus(b);
          case "down" -> lane.plus(b);
          case "bfly" -> lane.xor(b);
          default -> lane.and(segment).or(b.and(within));
        };
    Lane fits = mode.equals("up") ? bound.atMost(source) : source.atMost(bound);
    if (step.takeIf("sync")) {
      step.get(4, UINT); // Those that it names are the active ones, or the result is undefined.
    }
    String[] targets = step.text(0).split("\\s*\\|\\s*", 2);
    step.write(targets[0], lanes.read(0, lanes.source(fits.choose(source, lane).to(UINT))));
    if (targets.length > 1) {
      step.write(targets[1], fits);
    }
  }

  static Lane vote(AssemblyStep step) {
    requireUnguarded(step);
    step.integerType(32);
    Lane active = ballot(step, step.call.constant(INT, 1));
    if (step.opcode.equals("activemask")) {
      return active;
    }
    Lane members = step.takeIf("sync") ? active.and(step.get(2, UINT)) : active;
    Lane ayes = ballot(step, step.get(1, INT)).and(members);
    Lane none = ayes.constant(0);
    return switch (step.oneOf("ballot", "all", "any", "uni")) {
      case "ballot" -> ayes;
      case "all" -> ayes.equalTo(members);
      case "any" -> ayes.differentFrom(none);
      default -> ayes.equalTo(members).or(ayes.equalTo(none));
    };
  }

  private static Lane ballot(AssemblyStep step, Lane predicate) {
    return BallotRows.ballot(step.call, predicate).getFirst();
  }

  private static void requireUnguarded(AssemblyStep step) {
    if (!step.line.guard().isEmpty()) {
      throw step.line.mistake("a predicate is not supported; use an if around the statement");
    }
  }
}
