// Each job comes with barriers, and with lockstep or sub-group functions. sum adds up the 256 values of a
// work-group, and running does so in turn. The others work on each 32: scan adds them up in turn, prefix does
// so in place, segments starts anew at each multiple of 7, sort sorts them, rank counts the odd ones so far,
// spread takes the least from each, and halve halves all until none is above 40.
#define START \
  local int tile[256]; \
  int id = get_local_id(0), lane = id % 32, value = in[get_global_id(0)]

kernel void sum_barriers(global const int *in, global int *out) {
  START;
  tile[id] = value;
  for (int gap = 128; gap > 0; gap /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < gap) tile[id] += tile[id + gap];
  }
  if (id == 0) out[get_group_id(0)] = tile[0];
}

kernel void sum_lockstep(global const int *in, global int *out) {
  START;
  volatile local int *shared = tile;
  tile[id] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int gap = 128; gap > 32; gap /= 2) {
    if (id < gap) tile[id] += tile[id + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id < 32)
    for (int gap = 32; gap > 0; gap /= 2) shared[id] += shared[id + gap];
  if (id == 0) out[get_group_id(0)] = shared[0];
}

kernel void scan_barriers(global const int *in, global int *out) {
  START;
  for (int gap = 1; gap < 32; gap *= 2) {
    tile[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane >= gap) value += tile[id - gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = value;
}

kernel void scan_lockstep(global const int *in, global int *out) {
  START;
  volatile local int *shared = tile;
  for (int gap = 1; gap < 32; gap *= 2) {
    shared[id] = value;
    if (lane >= gap) value += shared[id - gap];
  }
  out[get_global_id(0)] = value;
}

kernel void prefix_barriers(global const int *in, global int *out) {
  START;
  tile[id] = value;
  for (int gap = 1; gap < 32; gap *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int before = lane >= gap ? tile[id - gap] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[id] += before;
  }
  out[get_global_id(0)] = tile[id];
}

kernel void prefix_lockstep(global const int *in, global int *out) {
  START;
  volatile local int *shared = tile;
  shared[id] = value;
  for (int gap = 1; gap < 32; gap *= 2)
    if (lane >= gap) shared[id] += shared[id - gap];
  out[get_global_id(0)] = shared[id];
}

kernel void segments_barriers(global const int *in, global int *out) {
  START;
  local int heads[256];
  tile[id] = value;
  heads[id] = value % 7 == 0;
  for (int gap = 1; gap < 32; gap *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int before = 0, head = 0;
    if (lane >= gap) {
      before = heads[id] ? 0 : tile[id - gap];
      head = heads[id - gap];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[id] += before;
    heads[id] |= head;
  }
  out[get_global_id(0)] = tile[id];
}

kernel void segments_lockstep(global const int *in, global int *out) {
  START;
  volatile local int *shared = tile, heads[256];
  shared[id] = value;
  heads[id] = value % 7 == 0;
  for (int gap = 1; gap < 32; gap *= 2)
    if (lane >= gap) {
      shared[id] = heads[id] ? shared[id] : shared[id - gap] + shared[id];
      heads[id] |= heads[id - gap];
    }
  out[get_global_id(0)] = shared[id];
}

kernel void running_barriers(global const int *in, global int *out) {
  START;
  for (int gap = 1; gap < 256; gap *= 2) {
    tile[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id >= gap) value += tile[id - gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = value;
}

int scan_warp(volatile local int *shared, int id, int lane) {
  for (int gap = 1; gap < 32; gap *= 2)
    if (lane >= gap) {
      int before = shared[id - gap];
      shared[id] += before;
    }
  return shared[id];
}

kernel void running_lockstep(global const int *in, global int *out) {
  START;
  tile[id] = value;
  value = scan_warp(tile, id, lane);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane == 31) tile[id / 32] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 32) scan_warp(tile, id, lane);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = id < 32 ? value : value + tile[id / 32 - 1];
}

kernel void sort_barriers(global const int *in, global int *out) {
  START;
  for (int run = 2; run <= 32; run *= 2)
    for (int gap = run / 2; gap > 0; gap /= 2) {
      tile[id] = value;
      barrier(CLK_LOCAL_MEM_FENCE);
      int other = tile[id ^ gap];
      value = !(lane & gap) == !(lane & run) ? min(value, other) : max(value, other);
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  out[get_global_id(0)] = value;
}

kernel void rank_barriers(global const int *in, global int *out) {
  START;
  value &= 1;
  for (int gap = 1; gap < 32; gap *= 2) {
    tile[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane >= gap) value += tile[id - gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = value;
}

kernel void spread_barriers(global const int *in, global int *out) {
  START;
  tile[id] = value;
  for (int gap = 16; gap > 0; gap /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < gap) tile[id] = min(tile[id], tile[id + gap]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = value - tile[id - lane];
}

kernel void halve_barriers(global const int *in, global int *out) {
  START;
  tile[id] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int turn = 1; turn <= 5; turn++) {
    if (value > 40) atomic_inc(&tile[id - lane + turn]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (tile[id - lane + turn]) value /= 2;
  }
  out[get_global_id(0)] = value;
}

#ifdef cl_khr_subgroup_shuffle_relative
kernel void sum_shuffles(global const int *in, global int *out) {
  START;
  for (int gap = 16; gap > 0; gap /= 2) value += sub_group_shuffle_down(value, gap);
  if (lane == 0) tile[id / 32] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 32) value = sub_group_reduce_add(id < 8 ? tile[id] : 0);
  if (id == 0) out[get_group_id(0)] = value;
}

kernel void scan_shuffles(global const int *in, global int *out) {
  START;
  for (int gap = 1; gap < 32; gap *= 2) {
    int before = sub_group_shuffle_up(value, gap);
    if (lane >= gap) value += before;
  }
  out[get_global_id(0)] = value;
}

kernel void sort_shuffles(global const int *in, global int *out) {
  START;
  if (value < 0) return;
  for (int run = 2; run <= 32; run *= 2)
    for (int gap = run / 2; gap > 0; gap /= 2) {
      int other = sub_group_shuffle_xor(value, gap);
      value = !(lane & gap) == !(lane & run) ? min(value, other) : max(value, other);
    }
  out[get_global_id(0)] = value;
}

kernel void rank_ballot(global const int *in, global int *out) {
  START;
  out[get_global_id(0)] = sub_group_ballot_inclusive_scan(sub_group_ballot(value & 1));
}

kernel void spread_reduction(global const int *in, global int *out) {
  START;
  out[get_global_id(0)] = value - sub_group_reduce_min(value);
}

kernel void halve_votes(global const int *in, global int *out) {
  START;
  while (sub_group_any(value > 40)) value /= 2;
  out[get_global_id(0)] = value;
}
#endif
