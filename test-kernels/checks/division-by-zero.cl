// An empty bin has no average.
kernel void average(global const int *sums, global const int *counts, global int *out) {
  size_t bin = get_global_id(0);
  out[bin] = sums[bin] / counts[bin];
}
