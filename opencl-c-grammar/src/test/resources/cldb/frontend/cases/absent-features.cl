// options: -cl-std=CL2.0
kernel void blocks(global int *out) {
  int (^twice)(int) = ^(int x) { return 2 * x; }; // error: blocks are not supported
  enqueue_kernel(0, 0, 0, ^{ *out = 1; }); // error: blocks are not supported
  queue_t queue = get_default_queue(); // error: 'queue_t' is for enqueuing from the device
  reserve_id_t id; // error: 'reserve_id_t' is for pipes
}
