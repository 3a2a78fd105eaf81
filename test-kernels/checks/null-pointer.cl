// The host may leave the weights out, but only one of their two uses allows for that.
kernel void weigh(global float *values, global const float *weights) {
  size_t i = get_global_id(0);
  if (weights)
    values[i] *= weights[i];
  values[i] /= 1.0f + weights[0];
}
