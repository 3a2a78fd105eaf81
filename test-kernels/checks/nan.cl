// Points outside the unit circle have no height on the sphere.
kernel void height(global const float *radius, global float *out) {
  size_t i = get_global_id(0);
  out[i] = sqrt(1.0f - radius[i] * radius[i]);
}
