// The product is computed as an int, and only then widened.
kernel void area(global const int *side, global long *out) {
  size_t i = get_global_id(0);
  out[i] = side[i] * side[i];
}
