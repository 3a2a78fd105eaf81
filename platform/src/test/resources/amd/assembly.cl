// work-items: 1
#define PUT(text, ...) __asm__ __volatile__(text : "=v"(*out++) : __VA_ARGS__)

kernel void test(global uint *out) {
  uint a = 0x11223344 + get_global_id(0), b = 0xaabb4cdd;
  PUT("V_PERM_B32 %0, %1, %2, %3;", "v"(a), "v"(b), "v"(0x00070c0d)); // gives: dd1100ff
  PUT("v_perm_b32 %0, %1, %2, %3", "v"(a), "v"(b), "v"(0x08090a0b)); // gives: ff0000
  PUT("v_alignbit_b32 %0, %1, %2, %3", "v"(a), "v"(b), "I"(8)); // gives: 44aabb4c
  PUT("v_bfe_u32 %0, %1, 8, 8\n v_add3_u32 %0, %0, %0, 1", "v"(b)); // gives: 99
  PUT("v_bfi_b32 %0, 0xff00, %1, %2", "v"(a), "v"(b)); // gives: aabb33dd
  PUT("v_add3_u32 %0, %0, %[more], 1", "0"(a), [more] "v"(2)); // gives: 11223347
}
