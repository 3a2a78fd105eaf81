// checks: nan
// However an infinite constant reaches a built-in function, it is taken as meant.
constant float FAR = INFINITY;

kernel void test(global float *out, global float4 *vectors) {
  out[0] = select(FAR, out[1], out[1] > 1) + fmax(out[1], FAR);
  vectors[0] = select(vectors[1], -(float4)(INFINITY), vectors[1] == 0);
  vectors[2] = fmax(vectors[1], (float4)(0, 0, 0, INFINITY).wzyx);
  out[2] = log(out[1]); // fault: nan log of 0.0 gives -infinity
}
