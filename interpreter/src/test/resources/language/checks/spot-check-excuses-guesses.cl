// global: 8
// local: 4
void add(global float *sum, float term) {
  union { int bits; float value; } old, next;
  do {
    old.value = *sum;
    next.value = old.value + term;
  } while (atomic_cmpxchg((global int *)sum, old.bits, next.bits) != old.bits);
}

kernel void test(global float *sum, global int *most, global int *count, global int *out) {
  int id = get_global_id(0);
  add(sum, id);
  if (id + 1 > most[2]) atomic_max(most + 2, id + 1);

  local int least;
  if (get_local_id(0) == 0) least = 99;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < least) atomic_min(&least, id);
  barrier(CLK_LOCAL_MEM_FENCE);

  // Nothing mends these two.
  if (id == 0) atomic_min(&least, -1); // other: the earlier atomic update
  if (id == 1) out[0] = least; // fault: data-race read of least
  if (id == 0) out[1] = *count; // other: the earlier read
  if (id == 1) atomic_inc(count); // fault: data-race atomic update of count[0]
}
