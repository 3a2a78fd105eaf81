// Each usual mistake gets one error, which names its cause.
struct point { float x, y; };
typedef struct { flaot a; } Lost; // error: did you mean 'float'?
enum { A B }; // error: expected '}' before 'B'

void keywords(int n, global float *kernel) {
  int half = n / 2; // error: 'half' is a keyword
  n = half;
  float local[9]; // error: 'local' is a keyword
  local[0] = 1;
  n = kernel[n]; // error: 'kernel' is a keyword
}

void other_languages(float f, int n) {
  Lost lost;
  point p; // error: did you mean 'struct point'?
  uint8_t *bytes = 0; // error: did you mean 'uchar'?
  bytes[0] = 1;
  n = (uint32_t)f; // error: unknown type name 'uint32_t'; did you mean 'uint'?
  cl_int count; // error: did you mean 'int'?
  __shared__ float tile[4]; // error: did you mean '__local'?
  __syncthreads(); // error: did you mean 'barrier'?
  f = make_float2(1, 2).x; // error: did you mean '(float2)(...)'?
  f = float(n); // error: did you mean '(float)(...)'?
  auto inferred = f; // error: 'auto' infers no type
  f = abs(f); // error: did you mean 'fabs'?
  int[] list = {1}; // error: expected a name before '['
  n = u'a'; // error: no literals that begin with 'u'
  n = L'ab'; // error: holds one character
}

kernel void qualified(const flot x) {} // error: unknown type name 'flot'
kernel void accessed(read_only imag2d_t picture) {} // error: unknown type name 'imag2d_t'
kernel void trailing(global dubble const *x) {} // error: unknown type name 'dubble'
kernel viod misspelt(void) {} // error: unknown type name 'viod'
struct member { const lng x; }; // error: unknown type name 'lng'
typedef uinr32 word; // error: unknown type name 'uinr32'
typedef const rael *row; // error: unknown type name 'rael'

void closed_early(global int *out) {
  out[0] = 1; }
  out[1] = 2; // error: outside every function
  if (out[0]) { out[2] = 3; }
  return;
}

#include <math.h> // error: OpenCL C has no C library
