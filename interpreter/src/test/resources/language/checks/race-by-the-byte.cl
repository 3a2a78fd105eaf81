// global: 8
// local: 8
// checks: data-race
typedef struct { int first, second; } Pair;

kernel void test(global uchar *bytes, global int8 *vector, global Pair *pairs) {
  int id = get_global_id(0);
  bytes[id] = id;
  if (id == 0) vector->s02 = 1;
  if (id == 1) vector->s13 = 2;
  if (id == 7)
    bytes[100] = *(global int *)bytes; // fault: data-race bytes 0..3 of argument 'bytes'

  if (id == 0) pairs[0].second = 1;
  if (id == 1)
    pairs[1] = pairs[0]; // fault: data-race read of pairs[0]
}
