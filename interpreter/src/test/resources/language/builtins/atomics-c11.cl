// The atomics of C11.
#include "check.h"

// checks: data-race,uninitialized
// options: -cl-std=CL3.0
kernel void test(global atomic_ulong *wide, global atomic_double *real, global atomic_flag *flag) {
  atomic_init(wide, 5);
  CHECK_EQ(atomic_fetch_max(wide, ULONG_MAX), 5);
  CHECK_EQ(atomic_fetch_sub_explicit(wide, 1, memory_order_relaxed), ULONG_MAX);
  CHECK_EQ(atomic_load_explicit(wide, memory_order_acquire, memory_scope_device), ULONG_MAX - 1);

  atomic_store(real, 1.5);
  double expected = 2;
  CHECK(!atomic_compare_exchange_strong(real, &expected, 3.0));
  CHECK_EQ(expected, 1.5);
  CHECK(atomic_compare_exchange_weak_explicit(real, &expected, 3.0, memory_order_acq_rel,
                                              memory_order_relaxed, memory_scope_work_group));
  CHECK_EQ(atomic_exchange(real, 0.0), 3.0);

  CHECK(!atomic_flag_test_and_set(flag));
  CHECK(atomic_flag_test_and_set(flag));
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
  atomic_flag_clear_explicit(flag, memory_order_release);
  CHECK(!atomic_flag_test_and_set(flag));
}
