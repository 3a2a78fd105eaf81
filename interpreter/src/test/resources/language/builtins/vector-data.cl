// vload, vstore and shuffle.
#include "check.h"

// checks: data-race,uninitialized
constant short table[] = {0, 1, 2, 3, 4, 5, 6};

kernel void test(global int *words, global ushort *bits) {
  CHECK_EQ(vload3(1, table + 1), (short3)(4, 5, 6));
  vstore3((int3)(7, 8, 9), 1, words);
  CHECK_EQ(vload4(0, words + 3), (int4)(7, 8, 9, 0));

  global half *halves = (global half *)bits;
  vstore_half(1.0f, 0, halves);
  vstore_half_rtp(1.0001f, 1, halves);
  vstore_half_rtz(1e9, 2, halves);
  vstorea_half3((float3)(2, -2, 0x1p-24f), 1, halves);
  CHECK_EQ(vload8(0, bits), (ushort8)(0x3c00, 0x3c01, 0x7bff, 0, 0x4000, 0xc000, 1, 0));
  CHECK_EQ(vload_half(2, halves), 65504.0f);
  CHECK_EQ(vload_half3(1, halves), (float3)(0, 2, -2));
  CHECK_EQ(vloada_half3(1, halves), (float3)(2, -2, 0x1p-24f));

  uint4 mask = (uint4)(3, 4, 13, 6) + words[0];
  float4 low = (float4)(0, 1, 2, 3);
  CHECK_EQ(shuffle(low, mask), (float4)(3, 0, 1, 2));
  CHECK_EQ(shuffle2(low, low + 4, mask), (float4)(3, 4, 5, 6));
  CHECK_EQ(shuffle((char2)(5, 6), (uchar4)(1, 1, 0, 255)), (char4)(6, 6, 5, 6));
}
