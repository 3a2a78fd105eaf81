// global: 8
// local: 4
// checks: data-race
kernel void test(global int *out) {
  local int tile[2][4], fenced[4], wrongly_fenced[4];
  int id = get_local_id(0), sum = 0;
  tile[1][id] = id + 1; // other: the earlier write
  sum += id == 3 ? tile[1][2] : 0; // fault: data-race read of tile[1][2] by work-item (3,0,0) races with the write by work-item (2,0,0)

  fenced[id] = id;
  barrier(CLK_LOCAL_MEM_FENCE);
  sum += fenced[3 - id];

  wrongly_fenced[id] = id;
  barrier(CLK_GLOBAL_MEM_FENCE);
  sum += wrongly_fenced[3 - id]; // fault: data-race no barrier with CLK_LOCAL_MEM_FENCE
  out[get_global_id(0)] = sum;
}
