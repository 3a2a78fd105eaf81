// Each sums the 256 values of its work-group, or scans each 32 of them, in its own way.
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
#endif
