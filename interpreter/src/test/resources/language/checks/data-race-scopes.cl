// options: -cl-std=CL3.0
// checks: data-race
// global: 2
#define DEVICE memory_scope_device
#define GROUP memory_scope_work_group

// The first group hands a value to the second.
#define SEND(at, fence, scope) \
  data[at] = 1, atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, fence), \
  atomic_store_explicit(flags + at, 1, memory_order_relaxed, scope)
#define AWAIT(at, scope) while (!atomic_load_explicit(flags + at, memory_order_acquire, scope)) {}

kernel void test(global int *data, global atomic_int *flags, global int *out) {
  atomic_fetch_add_explicit(flags + 8, 1, memory_order_relaxed, DEVICE);
  atomic_fetch_add_explicit(flags + 9 + get_group_id(0), 1, memory_order_relaxed, GROUP);
  atomic_fetch_add_explicit(flags + 11, 1, memory_order_relaxed, GROUP); // fault: data-race memory_scope_work_group
  if (get_group_id(0) == 0) {
    SEND(0, DEVICE, DEVICE);
    SEND(1, GROUP, DEVICE);
    SEND(2, DEVICE, GROUP);
    return;
  }
  AWAIT(0, DEVICE);
  out[0] = data[0];
  AWAIT(1, DEVICE);
  out[1] = data[1]; // fault: data-race data[1]
  AWAIT(2, DEVICE); // fault: data-race flags[2]
  out[2] = data[2]; // fault: data-race data[2]
}
