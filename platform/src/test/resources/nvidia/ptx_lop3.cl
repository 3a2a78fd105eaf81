#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), c = noise(3), r;
  asm volatile("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(0, r);
  asm volatile("lop3.b32 %0, %1, %2, %3, 0xe8;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(1, r);
  asm volatile("lop3.b32 %0, %1, %2, %3, 0xca;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(2, r);
  asm volatile("lop3.b32 %0, %1, %2, %3, 0x1b;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(3, r);
  asm volatile("lop3.b32 %0, %1, %2, %3, 0;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(4, r);
  asm volatile("lop3.b32 %0, %1, %2, %3, 255;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(5, r);
  asm volatile("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(a), "r"(b), "r"(c), "n"(0xf0 & 0xcc | 0xaa));
  PUT(6, r);
}

// gives: c4620fd0 7657b5c5 d2c3cc5f 7ea49bf 408e0ee6 782e90ed 869a3231 e268fa2b
// gives: b1298363 b4e7b1d0 dd3dac93 2baa6890 f354a19b 83c8f7f3 7802b40 205f93d2
// gives: 926a30c0 487c729c d51e2161 44ad0fe1 58dbc65c 76bf6107 e02d7618 18836a6e
// gives: 384e71c8 c9edacff 9fe7eccb 55859599 68c8b766 fb74f2eb b572e459 32091bc4

// gives: 7afff87f d1a8c25e 2db42490 eaa1b728 b563601d 3e0cba2 7be2cccd 9959590
// gives: 4ad27e88 cb786e2d 26a35349 5155976f 80c5752 7c31901c b87f908a dd817c3d
// gives: e9bd6ff7 728a4c79 1a474e90 8112f01a a62c382a c964cbf0 1d504777 47fc0581
// gives: 4b18f93 3b463583 12380546 aadf4928 433560b1 58b4c01 cce99fee c4767013

// gives: 72f35c5a f3c5c14c 63950491 c7a1a738 914a201e 3ecc8a1 5ac2b439 1dd95a1
// gives: 4a733788 cbf860ac 26a3408b 43cbd75c 405c115b b411d196 3a6d988a d99b3415
// gives: 89bf7cf3 7afa4a1c d5074eb0 8505f91b c47b9828 dd6cc1c4 b9447617 43d54e0f
// gives: 4818793 ab46bd93 9a340cc7 badf89b8 423420f4 8f666209 9573afe9 44a30d0

// gives: 85114480 2ec57921 c24d53e5 9557c4d5 9b1cbbb2 a75d3455 9005333a f5fb48ed
// gives: 743735f6 409fd196 5ac880be eeaa4d5c 55f398ed a0464fe2 5b804cf5 9bba0782
// gives: d96dc2b 8df5bb86 e5b1d9af 3ee5dfad 5553d7b5 b558344d e2ceb887 f053fe7f
// gives: f3855427 e413cb3c e945bab9 fe30a6f6 9cce88de 8e64237c 331629b1 2f8aa4f8

// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0
// gives: 0 0 0 0 0 0 0 0

// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff

// gives: 7afffc7f f3edc35e 6fb52491 efa1b738 b56b601f 3eccba3 7be2fcfd 9dd95b1
// gives: 4af37f88 cbf86ead 26a353cb 53dfd77f 485c575b fc31d19e ba7f988a dd9b7c3d
// gives: e9bf7ff7 7afa4e7d df474eb0 8517f91b e67fb82a dd6ccbf4 bd547777 47fd4f8f
// gives: 4b18f93 bb46bd93 9a3c0dc7 badfc9b8 433560f5 8fef6e09 ddfbbfef c47e70d3
