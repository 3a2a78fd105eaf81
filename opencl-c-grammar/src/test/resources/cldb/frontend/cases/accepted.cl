// Everything here compiles with no diagnostic.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef unsigned int uint;
typedef int T, Row[4];
typedef float pair __attribute__((ext_vector_type(2)));
typedef struct node { struct node *next; T T; } node;
struct later;
struct later { union { int i; float f; }; };
const sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant char *constant names[] = {"a", "b"};
;

static inline __attribute__((always_inline, const)) int (twice)(int);
static inline int twice(int T) { return T * 2; }
__attribute__((overloadable)) int pick(int a) { return a; }
float __attribute__((overloadable)) pick(float a) { return a; }
float max(float a, float b, float c) { return max(a, max(b, c)); }
node make(void) { return (node){.T = 1}; }
int printf(constant char *format, ...);
__attribute__((overloadable)) float sqrt(float);
kernel_exec(4, int2) void hinted(global float *p) { *p = sqrt(*p); }
void nothing() { return (void)0; }
int sum(const Row row, int (*grid)[4], global int fixed[3]) { return row[0] + grid[1][2] + 1[fixed]; }

void names_that_are_types(void) {
  T a = (T)-1;
  {
    int T = 2;
    a = (T)-1 + T * a;
    typedef char a;
    a b;
  }
  for (unsigned T = 0; T < 2; T++) a += T;
  T c;
  const T;
  float generic, pipe, max;
T:
  if (a) goto T;
}

kernel void everything(global int *out, constant float *in, local int *scratch, read_only image2d_t image) {
  local int shared[4][2];
  constant int weights[] = {1, 2, 3,};
  private int i = 0, *p = &i, **pp = &p;
  float4 v = vload4(0, in), w = {1, 2, v.zw}, z = 0;
  v.xz = w.s31 + (float2)(1);
  v.lo.y++;
  z = (float4)(in + 1)[0] + (float4)(v).y;
  v[i] = v[0] + (v * 2).hi[i];
  int4 mask = v < w && !z, counts = mask << (uint4)(1);
  v = mask ? v : 1.0f;
  i = make().T + pick(1) + pick((short)1) + (i ?: 3) + ({ int t = i; t * t; });
  p = i ? p : NULL;
  out += p - *pp;
  atomic_add((global uint *)out, 1);
  vstore4(max(counts, 0), 0, scratch);
  v = read_imagef(image, nearest, (int2)(0, 1));
  printf("%s %f %v4f\n", __func__, v.x, v);
  switch (i) {
    case 0:
    case 1 ... 3: i++; __attribute__((fallthrough));
    default: do { case 9: continue; } while (0);
  }
#pragma unroll
  __attribute__((opencl_unroll_hint(2))) for (;;) break;
  __attribute__((xcl_pipeline_loop)) named: while (i) __attribute__((hint)) { i--; }
  if (i) if (p) ; else i = 1;
  __asm__ volatile("" ::: "memory");
  i = (twice)(i) + (max)(i, 1);
  __extension__ typeof(v) same = v;
}
