// The sum never starts from zero.
kernel void row_sums(global const float *matrix, global float *sums) {
  size_t row = get_global_id(0);
  float sum;
  for (int column = 0; column < 4; column++)
    sum += matrix[row * 4 + column];
  sums[row] = sum;
}
