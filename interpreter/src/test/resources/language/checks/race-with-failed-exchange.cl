// global: 2
// local: 2
// checks: data-race
kernel void test(global int *kept, global int *changed, global int *out) {
  if (get_global_id(0) == 0) {
    out[0] = kept[0] + changed[0]; // other: the earlier read
  } else {
    atomic_cmpxchg(kept, 99, 1);
    atomic_cmpxchg(changed, 0, 1); // fault: data-race atomic update of changed[0]
  }
}
