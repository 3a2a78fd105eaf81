// What clang only warns about, and what some vendors' compilers accept, still compiles.
int silent(void) {} // warning: never returns a value
const float scale = 2; // warning: 'scale' is made so
kernel void old(__global __read_only int *in) {} // warning: applies only to an image
kernel void sized(size_t n) {} // warning: depends on the device

void lenient(const global int *c, global float *f, float4 v, int i) {
  global int *p = c; // warning: drops a qualifier
  p = f; // warning: incompatible
  i = p; // warning: without a cast
  i = p == f; // warning: mixes
  v = v * 0.5; // warning: 'double' outranks the elements of 'float4'
  i = max(i, 1u); // warning: taken as max(uint, uint)
  v.x = max(v.x, 1); // warning: taken as max(float, float)
  v.x = clamp(v.x, 0, 1); // warning: taken as clamp(float, float, float)
  v.x = sqrt(i); // warning: taken as sqrt(float)
  i = i / 0; // warning: the divisor is zero
  register int r; // warning: it is ignored
  const implied = 1; // warning: taken to be 'int'
  int two[2] = {1, 2, 3}; // warning: more initializers
  char text[2] = "abc"; // warning: string is longer
}
struct unfinished { int a; int b }; // warning: the last member has no ';'
__attribute__((reqd_workgroup_size(8, 1, 1))) kernel void misspelt(void) {} // warning: did you mean 'reqd_work_group_size'?
__attribute__((__always_inline__, amdgpu_num_vgpr(32))) void hinted(void) {}
