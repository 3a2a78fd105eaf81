// global: 4
// local: 4
typedef struct { int used, spare; } Pair;

kernel void test(global int *data, global Pair *pairs, global int4 *vectors) {
  int id = get_local_id(0);
  data[id] = id + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  int next = data[(id + 1) % 4];

  Pair pair;
  pairs[id] = pair; // fault: uninitialized from 'pair'
  pair.used = next;
  pairs[id] = pair;

  int4 vector;
  vectors[id] = vector; // fault: uninitialized from 'vector'
  vector.xyz = next;
  vectors[id] = vector;

  local int tile[4];
  tile[id] = next; // other: the earlier write
  vectors[id].x = id ? tile[id - 1] : 0; // fault: data-race no barrier
}
