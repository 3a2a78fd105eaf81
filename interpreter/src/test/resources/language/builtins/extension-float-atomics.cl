// Atomic sums and extremes of floats and doubles, in global and local memory.
#include "check.h"

// options: -cl-std=CL3.0
// checks: data-race
// global: 4
// local: 4
#if !__opencl_c_ext_fp32_global_atomic_add || !__opencl_c_ext_fp64_local_atomic_min_max
#error the macros are missing
#endif

kernel void test(global atomic_float *f, local atomic_double *d) {
  int id = get_local_id(0);
  if (id < 3) {
    atomic_init(f + id, id ? NAN : 0);
    atomic_init(d + id, id ? NAN : 0);
  }
  barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  float own = id == 3 ? NAN : id - 2.5f;
  atomic_fetch_add(f, id - 2.25f);
  atomic_fetch_min(f + 1, own);
  atomic_fetch_max_explicit(f + 2, own, memory_order_relaxed);
  atomic_fetch_sub_explicit(d, 0x1p-40 + id, memory_order_relaxed, memory_scope_work_group);
  atomic_fetch_min(d + 1, own);
  atomic_fetch_max(d + 2, own);
  barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  if (id == 0) {
    CHECK(atomic_fetch_sub(f, 1) == -3 && atomic_load(f) == -4);
    CHECK(atomic_load(f + 1) == -2.5f && atomic_load(f + 2) == -0.5f);
    CHECK(atomic_fetch_add(d, 6) == -6 - 0x1p-38 && atomic_load(d) == -0x1p-38);
    CHECK(atomic_load(d + 1) == -2.5 && atomic_load(d + 2) == -0.5);
  }
}
