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

  static Scalar special(AssemblyStep step, String name) {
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
      return new Scalar(call.code(), LONG, call.code().query(geometry, dimension)).to(UINT);
    }
    Scalar one = call.constant(UINT, 1);
    Scalar lane = WorkItemRows.lane(call);
    Scalar own = one.shiftedLeft(lane);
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
    Scalar lane = lanes.lane().to(INT);
    Scalar five = lane.constant(31);
    Scalar b = step.get(2, INT).and(five);
    Scalar segment = step.get(3, INT).shiftedRight(Byte.SIZE).and(five);
    Scalar within = segment.xor(five);
    Scalar bound = lane.and(segment).or(step.get(3, INT).and(within));
    String mode = step.oneOf("up", "down", "bfly", "idx");
    Scalar source =
        switch (mode) {
          case "up" -> lane.minus(b);
          case "down" -> lane.plus(b);
          case "bfly" -> lane.xor(b);
          default -> lane.and(segment).or(b.and(within));
        };
    Scalar fits = mode.equals("up") ? bound.atMost(source) : source.atMost(bound);
    if (step.takeIf("sync")) {
      step.get(4, UINT); // Those that it names are the active ones, or the result is undefined.
    }
    String[] targets = step.text(0).split("\\s*\\|\\s*", 2);
    step.write(targets[0], lanes.read(0, lanes.source(fits.choose(source, lane).to(UINT))));
    if (targets.length > 1) {
      step.write(targets[1], fits);
    }
  }

  static Scalar vote(AssemblyStep step) {
    requireUnguarded(step);
    step.integerType(32);
    Scalar active = ballot(step, step.call.constant(INT, 1));
    if (step.opcode.equals("activemask")) {
      return active;
    }
    Scalar members = step.takeIf("sync") ? active.and(step.get(2, UINT)) : active;
    Scalar ayes = ballot(step, step.get(1, INT)).and(members);
    Scalar none = ayes.constant(0);
    return switch (step.oneOf("ballot", "all", "any", "uni")) {
      case "ballot" -> ayes;
      case "all" -> ayes.equalTo(members);
      case "any" -> ayes.differentFrom(none);
      default -> ayes.equalTo(members).or(ayes.equalTo(none));
    };
  }

  private static Scalar ballot(AssemblyStep step, Scalar predicate) {
    return BallotRows.ballot(step.call, predicate).getFirst();
  }

  private static void requireUnguarded(AssemblyStep step) {
    if (!step.line.guard().isEmpty()) {
      throw step.line.mistake("a predicate is not supported; use an if around the statement");
    }
  }
}
