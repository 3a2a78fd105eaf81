// The cast hides from the compiler that the table is constant.
constant int table[4] = {1, 2, 4, 8};

kernel void patch(global int *out) {
  global int *entry = (global int *)(ulong)&table[get_global_id(0) % 4];
  out[get_global_id(0)] = ++*entry;
}
