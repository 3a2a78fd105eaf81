#include "check.h"

typedef struct { float re, im; } Complex;
typedef struct { Complex z; uchar flags; global int *target; } Job;

Complex times(Complex a, Complex b) {
  Complex product = {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  return product;
}

void finish(Job job) { *job.target = job.z.re + job.flags; }

kernel void test(global int *out, global Complex *memory) {
  Complex z = {1, 2};
  z = times(z, z);
  CHECK_EQ((float2)(z.re, z.im), (float2)(-3, 4));
  z = (Complex){z.im, z.re};
  memory[3] = z;
  Job job = {.z = memory[3], .target = out + 1};
  job.flags--;
  finish(job);
  CHECK_EQ(out[1], 259);
}
