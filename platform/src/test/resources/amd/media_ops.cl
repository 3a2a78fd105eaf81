// work-items: 1
#define PUT(value) *out++ = (value)

kernel void test(global uint *out) {
  uint zero = get_global_id(0), a = 0x11223344 + zero, b = 0xaabbccdd + zero;
  PUT(amd_bitalign(a, b, 36u)), PUT(amd_bitalign(a, b, 0u)); // gives: 4aabbccd aabbccdd
  PUT(amd_bytealign((uint2)a, (uint2)b, (uint2)(0, 5)).y); // gives: 44aabbcc
  PUT(amd_lerp(0x01ff0100u, 0x02ff0201u + zero, 0x01000001u)); // gives: 2ff0101
  PUT(amd_pack((float4)(1, 300, -5, 17 + zero))); // gives: 1100ff01
  PUT(amd_unpack0(b)), PUT(amd_unpack3((uint3)b).z); // gives: dd aa
  PUT(amd_sad(a, b, 1u)), PUT(amd_sadhi(b, a, 1u)); // gives: 265 2640001
  PUT(amd_sad4((uint4)(a, 1, 0, 0), (uint4)(b, 0, 0, 0x0200), 1u)); // gives: 268
  PUT(amd_sadw(a, b, 1u)), PUT(amd_sadd(a, b, 1u)); // gives: 13333 9999999a
  PUT(amd_msad(a, b & 0xff00ffff, 1u)); // gives: 1cc
  ulong quad = amd_qsad(0x0007060504030201UL + zero, 0x04030201u, 0x0010002000300040UL);
  PUT(quad), PUT(quad >> 32); // gives: 340040 1c0028
  quad = amd_mqsad(0x0007060504030201UL + zero, 0x04000001u, 0UL);
  PUT(quad), PUT(quad >> 32); // gives: 20000 60004
  PUT(amd_bfe(b, 4u, 8u)), PUT(amd_bfe(b, 28u, 8u)), PUT(amd_bfe(b, 4u, 32u)); // gives: cd a 0
  PUT(amd_bfe((int)b, 4u, 8u)), PUT(amd_bfe((int)b, 28u, 8u)); // gives: ffffffcd fffffffa
  PUT(amd_bfe((int)a, 4u, 8u)), PUT(amd_bfm(36 + zero, 8u)); // gives: 34 f00
  PUT(amd_min3(a, b, 7u)), PUT(amd_max3((int)a, (int)b, 7)); // gives: 7 11223344
  PUT(amd_median3(a, b, 7u)), PUT(amd_median3(9.0f, 2.0f + zero, 5.0f)); // gives: 11223344 5
}
