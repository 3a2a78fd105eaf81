// checks: nan
kernel void test(global float *out, global int *zero) {
  float infinite = INFINITY, minus = -1, huge = 1e30f;
  out[0] = sqrt((float2)(infinite, minus)).y; // fault: nan sqrt of -1.0 gives NaN
  out[1] = pow(minus, 0.5f); // fault: nan pow of finite values gives NaN
  out[2] = ldexp(1.0f, 200 + *zero); // fault: nan ldexp of finite values gives infinity
  out[3] = fmax(minus, as_float(0x7f800000)) + fmax(minus, -(-INFINITY));
  out[4] = normalize((float2)(minus, NAN + infinite)).x + dot((float2)(1, infinite), minus);
  out[5] = mix(0.0f, infinite, 0.5f) + pow(2.0f, infinite) + select(1.0f, infinite, 1);
  infinite = mad(minus, minus, infinite);
  huge = mad(huge, huge, minus); // fault: nan mad of finite values gives infinity
  out[6] = infinite * huge;
}
