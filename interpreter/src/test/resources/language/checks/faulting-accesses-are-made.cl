// Each buffer has 1024 ints. What an access finds inside them is read or written after its report.
#include "check.h"

typedef struct { int a, b, c; } Small;
typedef struct { int values[100]; } Large;

void store_far(global int *p) {
  vstore2((int2)(7, 8), 0, p); // fault: out-of-bounds write to
}

kernel void test(global int *a, global int *b, global uchar *bytes, global ulong *table) {
  vstore4((int4)(1, 2, 3, 4), 0, a + 1022); // fault: out-of-bounds write to
  CHECK_EQ(vload2(0, a + 1022), (int2)(1, 2));
  CHECK_EQ(vload4(0, a + 1021), (int4)(0, 1, 2, 0)); // fault: out-of-bounds read of
  vstore4((int4)(1, 2, 3, 4), 0, a - 3); // fault: out-of-bounds write to
  CHECK_EQ(vload4(0, a - 1), (int4)(0, 4, 0, 0)); // fault: out-of-bounds read of
  table[0] = (ulong)(b + 1023);
  store_far((global int *)table[0]);
  CHECK_EQ(b[1023], 7);

  vstore_half4((float4)(1, 2, 3, 4), 0, (global half *)(b + 1023)); // fault: out-of-bounds write to
  CHECK_EQ(vload_half2(0, (global half *)(b + 1023)), (float2)(1, 2));

  Small small = *(global Small *)(a + 1022); // fault: out-of-bounds read of
  CHECK(small.a == 1 && small.b == 2 && small.c == 0);
  *(global Small *)(b + 1022) = small; // fault: out-of-bounds write to
  CHECK(b[1022] == 1 && b[1023] == 2);

  Large large = *(global Large *)(a + 1000); // fault: out-of-bounds read of
  CHECK(large.values[22] == 1 && large.values[23] == 2 && large.values[24] == 0);
  *(global Large *)(b - 22) = large; // fault: out-of-bounds write to
  CHECK(b[0] == 1 && b[1] == 2);

  *(global int *)(bytes + 1) = 0x04030201; // fault: misaligned write to
  CHECK(bytes[1] == 1 && bytes[4] == 4);
  CHECK_EQ(*(global short *)(bytes + 3), 0x0403); // fault: misaligned read of
  CHECK_EQ(atomic_add((global int *)(bytes + 1), 1), 0x04030201); // fault: misaligned write to
  CHECK_EQ(bytes[1], 2);

  *(global int *)(bytes + 4094) = 0x04030201; // fault: out-of-bounds write to
  CHECK_EQ(atomic_inc((global int *)(bytes + 4094)), 0x0201); // fault: out-of-bounds write to
  CHECK(bytes[4094] == 2 && bytes[4095] == 2);

  int own[3] = {0, 0, 0};
  vstore4((int4)(5, 6, 7, 8), 0, own); // fault: out-of-bounds write to
  CHECK_EQ(own[2], 7);

  local int shared[3];
  event_t copied = async_work_group_copy((local int4 *)shared, (global int4 *)(a + 1020), 1, 0); // fault: out-of-bounds write to
  wait_group_events(1, &copied);
  CHECK_EQ(shared[2], 1);
}
