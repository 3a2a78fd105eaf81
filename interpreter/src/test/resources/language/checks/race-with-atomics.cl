// global: 8
// local: 2
// checks: data-race
kernel void test(global int *count, global int *mixed, volatile global int *total) {
  atomic_inc(count);

  int seen;
  do seen = *total;
  while (atomic_cmpxchg(total, seen, seen + 2) != seen);

  atomic_inc(mixed); // fault: data-race races with the read by work-item (1,0,0)
  if (get_global_id(0) == 1)
    mixed[1] = mixed[0]; // fault: data-race races with the atomic update by work-item (0,0,0)
}
