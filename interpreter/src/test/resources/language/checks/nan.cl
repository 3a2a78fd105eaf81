// checks: nan
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void test(global float *out) {
  float zero = 0, minus = -1, huge = 1e30f;
  double wide = 1e300;
  float made = zero / zero; // fault: nan 0.0 / 0.0 gives NaN
  out[0] = sqrt(made + 1);
  out[1] = sqrt(minus); // fault: nan sqrt of -1.0 gives NaN
  out[2] = log((float2)(1, zero)).y; // fault: nan gives -infinity
  out[3] = wide; // fault: nan narrowing 1.0e300 gives infinity
  out[4] = (half)huge; // fault: nan to half gives infinity
  out[5] = length((float2)(huge)) + hypot(huge, huge) + normalize((float2)(zero)).x;
  out[6] = fmax(zero, INFINITY) + as_float(0x7fc00000) + nan(0u);
  out[7] = minus < 0 ? acos(minus * 2) : zero; // fault: nan acos of -2.0 gives NaN
  huge *= huge; // fault: nan gives infinity
}
