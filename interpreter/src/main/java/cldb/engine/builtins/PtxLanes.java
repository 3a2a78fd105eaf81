package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Geometry;

/** NVIDIA's instructions among the lanes of a warp, and its registers that name a work-item. */
final class PtxLanes {
  private PtxLanes() {}

  static Lane special(AssemblyStep step, String name) {
    Call call = step.call;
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
    throw step.line.mistake("'" + name + "' is no operand, and no register that cldb has");
  }
}
