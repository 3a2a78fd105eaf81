package cldb.engine.jit;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Writes kernels whose lanes part ways, and hand each other values through sub-group functions and
 * through memory. They may race, and read lanes that are not active.
 */
final class RandomMeetings {
  static final int ELEMENTS = 2048;

  /** A dollar sign and a capital stand for what {@link #fill} puts there. */
  static final List<String> FOR_ANY_LANES =
      List.of(
          "x += sub_group_non_uniform_reduce_add(x);",
          "x ^= sub_group_non_uniform_scan_exclusive_max((uint)x);",
          "x += sub_group_non_uniform_scan_inclusive_xor((char)x);",
          "f = sub_group_non_uniform_scan_inclusive_add(f) / 7;",
          "w += sub_group_non_uniform_reduce_min((ulong)w);",
          "w ^= sub_group_non_uniform_scan_exclusive_mul(w | 1);",
          "x += sub_group_clustered_reduce_add(x, 4) + sub_group_clustered_reduce_or(x, 16);",
          "x += sub_group_broadcast_first(x) + sub_group_elect();",
          "x += sub_group_non_uniform_any($C) + 2 * sub_group_non_uniform_all($C);",
          "x += sub_group_non_uniform_all_equal(x >> 30);",
          "{ uint4 b = sub_group_ballot($C); x += b.x + 3 * b.y + 5 * b.z + 7 * b.w; }",
          "x += sub_group_ballot_exclusive_scan(sub_group_ballot($C));",
          "x += sub_group_shuffle(x, sub_group_ballot_find_msb(sub_group_ballot(1)));",
          "x += get_sub_group_id() * get_num_sub_groups() + get_sub_group_le_mask().x;",
          "asm(\"vote.ballot.b32 %0, %1;\" : \"=r\"(y) : \"r\"(x & 1));",
          "tile[lid] = x; x += tile[lid + $D % 8];",
          "tile[lid] += tile[lid ^ 9];",
          "if (lane < 5) tile[lid] += tile[lid + 3];",
          "if (lane >= 3) tile[lid] += tile[lid - 3];",
          "if (lane > 0 && $C) shared[id] += shared[id - 1];",
          "if (lane >= 2) { int v = tile[lid - 2]; tile[lid] += v; y += v; } else tile[lid] = x;",
          "if ($C && tile[lid ^ 1] & 4) { y += tile[lid ^ 2]; tile[lid] = $C ? y : tile[lid ^ 4]; }",
          "shared[id] = x; y += shared[id + 1];",
          "own[x & 3] += y; y = own[lane & 3];");

  static final List<String> FOR_ALL_LANES =
      List.of(
          "x += sub_group_shuffle(x, (uint)y % lanes);",
          "x += sub_group_shuffle_xor(x, $D % 8);",
          "x += sub_group_shuffle_up(x, $D);",
          "w += sub_group_shuffle_down(w, $D);",
          "y ^= sub_group_shuffle_down(x, y) + sub_group_shuffle_up(x, -1);",
          "f += sub_group_rotate(f, -$D % 3 * (lanes == get_max_sub_group_size()));",
          "x += sub_group_clustered_rotate((short)x, $D, 8);",
          "x += intel_sub_group_shuffle_down(x, y, $D) + intel_sub_group_shuffle_up(y, x, $D);",
          "{ int2 v = intel_sub_group_shuffle_xor((int2)(x, y), 3); x += v.y; y += v.x; }",
          "w += as_long(sub_group_broadcast((double)f, 5));",
          "x += sub_group_reduce_add(x) + sub_group_any($C) + sub_group_all($C);",
          "f = sub_group_reduce_add(f) / 99 + sub_group_scan_exclusive_add(f) / 9;",
          "w += (long)sub_group_scan_inclusive_min((double)x);",
          "tile[lid] = x; sub_group_barrier(CLK_LOCAL_MEM_FENCE); y += tile[lid - lane];",
          "asm(\"shfl.bfly.b32 %0, %1, 5, 31;\" : \"=r\"(y) : \"r\"(x));",
          "asm(\"shfl.up.b32 %0, %1, %2, 0;\" : \"=r\"(y) : \"r\"(x), \"r\"($D));");

  static final List<String> FOR_THE_GROUP =
      List.of(
          "barrier(3);",
          "x += work_group_reduce_max(x) + work_group_any($C);",
          "f = work_group_scan_inclusive_add(f) / 99;",
          "w += work_group_broadcast(w, 3, 0);");

  /** In lockstep the first hangs, unless one lane comes alone. */
  static final List<String> SPINS =
      List.of(
          "if ($C) { $L while (atomic_cmpxchg(lock, 0, 1)); y += tile[0]++; atomic_xchg(lock, 0); }",
          "if (!lane) { $L while (atomic_xchg(lock, 1)); tile[1] += x; y += tile[1]; *lock = 0; }",
          "{ $L while (*lock); }");

  /** Who is known to come to a statement together. */
  private enum Company {
    GROUP,
    SUB_GROUP,
    UNKNOWN
  }

  private final Random random;
  private int locks;

  RandomMeetings(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
  }

  static String kernel(String body) {
    return """
        kernel void k(global int *out, global int *shared) {
          local int tile[256], locks[256];
          int id = get_global_linear_id(), lid = get_local_linear_id(), n = shared[2000] - 1997;
          int lane = get_sub_group_local_id(), lanes = get_sub_group_size();
          int x = id * 0x9e3779b9, y = id, own[4] = {id}, turn = n;
          long w = x * 0x123456789L;
          float f = 1.0f / (id + 1);
          %s
          vstore4((int4)(x ^ y * 3, w, w >> 32, as_int(f)), id, out);
        }
        """
        .formatted(body);
  }

  String source() {
    return kernel(block(3, Company.GROUP, false));
  }

  /** Some neighbours meet in memory between barriers. They may fault or part on the way. */
  String sourceForFewLanes() {
    List<String> inMemory =
        FOR_ANY_LANES.stream().filter(form -> form.matches(".*(tile|shared).*")).toList();
    StringBuilder text = new StringBuilder("tile[lid] = x; barrier(3);\n");
    for (int part = 0; part < 3; part++) {
      text.append(pick("if (lid < 32) ", "if (lid / 16 == 3) ", "if (lid >= 8) ", "if ($C) "))
          .append(pick("", "for (int turn = 1; turn < n; turn++) "))
          .append("{\n");
      for (int count = 0; count < 5; count++) {
        text.append(
            random.nextInt(6) > 0
                ? pick(inMemory)
                : pick(
                    "x += tile[lid == 50 ? 999 : 0];", "if (x % 23 == 0) return;", "barrier(3);"));
      }
      text.append("}\n")
          .append(pick("barrier(3);", "barrier(3);", ""))
          .append("y += tile[lid ^ 33];");
    }
    return kernel(fill(text.toString()));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  /** C is any condition, S one that a sub-group agrees on, D a distance and L a new lock. */
  String fill(String form) {
    return Pattern.compile("\\$(.)")
        .matcher(form)
        .replaceAll(
            hole ->
                switch (hole.group(1)) {
                  case "C" ->
                      pick(
                          "(x & 64)",
                          "(x >> 9 & 7)",
                          "(lane < 12)",
                          "(lid >= 20)",
                          "(lane != 9)",
                          "(lane & 8)");
                  case "L" -> "volatile local int *lock = locks + %d;".formatted(locks++);
                  case "S" ->
                      pick(
                          "(get_sub_group_id() & 1)",
                          "(get_sub_group_id() == 0)",
                          "sub_group_any(x % 37 == 0)");
                  default -> pick("1", "3", "8", "17", "n", "turn", "(x >> 4 & 7)");
                });
  }

  private String block(int depth, Company company, boolean inLoop) {
    StringBuilder text = new StringBuilder("{\n");
    for (int count = depth + random.nextInt(3); count >= 0; count--) {
      text.append(statement(depth, company, inLoop).indent(2));
    }
    return text.append('}').toString();
  }

  private String statement(int depth, Company company, boolean inLoop) {
    Company atMostSubGroup = company == Company.GROUP ? Company.SUB_GROUP : company;
    return switch (random.nextInt(depth > 0 ? 22 : 15)) {
      case 0 ->
          fill(company == Company.UNKNOWN ? "if ($C) " : "if ($S) ")
              + (company == Company.GROUP
                  ? "y++;"
                  : inLoop ? pick("break;", "continue;") : "{ out[id * 4] = x; return; }");
      case 15, 16 -> fill("if ($C) ") + block(depth - 1, Company.UNKNOWN, inLoop);
      case 17 ->
          fill("if ($C) ")
              + block(depth - 1, Company.UNKNOWN, false)
              + " else "
              + block(0, Company.UNKNOWN, inLoop);
      case 18, 19 ->
          fill(company == Company.UNKNOWN ? "if (y & 1) " : "if ($S) ")
              + block(depth - 1, atMostSubGroup, inLoop);
      case 20 -> "for (int turn = 1; turn < n; turn++) " + block(depth - 1, company, true);
      case 21 ->
          "for (int turn = x >> 7 & 3; turn > 0; turn--) "
              + block(depth - 1, Company.UNKNOWN, true);
      default -> random.nextInt(60) == 0 ? fill(pick(SPINS)) : meeting(company);
    };
  }

  /** Now and then one that needs more company than it has. */
  private String meeting(Company company) {
    int kind = random.nextInt(5);
    Company assumed = random.nextInt(12) == 0 ? Company.GROUP : company;
    return fill(
        pick(
            kind == 0 && assumed == Company.GROUP
                ? FOR_THE_GROUP
                : kind <= 2 && assumed != Company.UNKNOWN ? FOR_ALL_LANES : FOR_ANY_LANES));
  }
}
