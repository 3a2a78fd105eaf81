// options: -cl-std=CL2.0
global int counter;
int table[2] = {1, 2};
global int *global first = table;
global atomic_int flag = ATOMIC_VAR_INIT(0);
local int shared; // error: must be __global or __constant

int read(const int *p) { return *p; }

kernel void k(global int *g, local int *l, constant int *c) {
  static int calls;
  int x = read(g) + read(l) + read(&x);
  generic int *any = x ? (int *)g : l;
  global int *back = (global int *)any;
  back = to_global(any);
  back = any; // error: it points to __generic memory, not __global
  read(c); // error: it points to __constant memory
  flag = 1; // error: it has the type 'atomic_int'
  x = flag; // error: cannot convert 'atomic_int' to 'int'
  enqueue_kernel(0); // error: enqueuing from the device is not supported
}

kernel void bad(int *p) {} // error: must point to __global, __constant or __local
kernel void piped(read_only pipe int p) {} // error: pipes are not supported
