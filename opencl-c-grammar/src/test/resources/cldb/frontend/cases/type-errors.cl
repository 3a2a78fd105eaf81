struct point { int x; const int fixed; };
struct hidden;
void none(void) {}
int two(int a, int b) { return a + b; }

void operators(float f, float4 v, float2 h, int4 n, int *p, struct point s, struct hidden *q) {
  f % 2; // error: '%' cannot be applied to 'float' and 'int'
  ~f; // error: '~' cannot be applied to 'float'
  v + h; // error: 'float4' and 'float2'
  v * n; // error: 'float4' and 'int4'
  n * 0.5f; // error: 'int4' and 'float'
  1 << n; // error: 'int' and 'int4'
  f += v; // error: 'float' and 'float4'
  v++; // error: '++' cannot be applied to 'float4'
  p + p; // error: '+' cannot be applied
  p[f]; // error: an index must be an integer
  f[0]; // error: a subscript needs an array
  *f; // error: needs a pointer
  q + 1; // error: incomplete type 'struct hidden'
  s == s; // error: '==' cannot be applied
  if (n) missing = 1; // error: use any() or all() // error: undeclared identifier 'missing'
  f = none(); // error: cannot convert 'void' to 'float'
  n = v; // error: use convert_int4()
  (int4)v; // error: use convert_int4()
  (float)p; // error: cannot convert
  (float4)(1, 2, 3); // error: needs 4 components, not 3
  (float4)(n.xy, h); // error: 'int2' cannot be part of a 'float4'
  n ? h : h; // error: cannot choose
  as_int(h); // error: they have 8 and 4 bytes
  h.z; // error: has no component 'z'
  v.xyzwx; // error: no vector of 5
  v[4]; // warning: has no component 4
  &v.x; // error: has no address
  &1; // error: has no address
  s.fixde; // error: did you mean 'fixed'?
  s->x; // error: did you mean '.'?
  (&s).x; // error: did you mean '->'?
  _Generic(f, int: 1); // error: no choice for 'float'
  __builtin_shufflevector(h, h, 0, 4); // error: have no component 4
  sizeof(*q); // error: incomplete type
}

struct point made(void);

void assignments(const int c, constant int *k, const global int *g, float4 v, struct point s, int i) {
  int a[2];
  c = 1; // error: cannot assign to 'c': it is const
  k[0] = 1; // error: __constant memory
  g[0]++; // error: it is const
  s.fixed = 1; // error: it is const
  a = 0; // error: the type 'int[2]'
  v.xx = 1; // error: names a component twice
  (int)i = 1; // error: a value, not a variable
  +i = 1; // error: a value, not a variable
  (1 ? i : i) = 1; // error: a value, not a variable
  made().x = 1; // error: cannot assign
  int *p = g; // error: it points to __global memory, not __private
  (local int *)g; // error: not __local
  g == k; // error: cannot mix pointers
}

void calls(int n, write_only image2d_t image, global float4 *v) {
  two(1); // error: 'two' takes 2 arguments, not 1
  tow(1, 2); // error: undeclared function 'tow'; did you mean 'two'?
  get_globl_id(0); // error: did you mean 'get_global_id'?
  n(1); // error: not a function
  n = two; // error: can only be called
  max(1, 2, 3); // error: no overload fits the call max(int, int, int)
  vload4(0, v); // error: no overload fits
  read_imagef(image, 0, (int2)0); // error: cannot convert 'write_only image2d_t'
  printf("%d", made()); // error: cannot be a variable argument
}
