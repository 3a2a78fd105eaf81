#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), r;
  asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(r) : "f"(a), "f"(b), "f"(-c));
  PUT(0, as_uint(r));
  asm("mul.rn.f32 %0, %1, 0f40490fdb;" : "=f"(r) : "f"(a));
  PUT(1, as_uint(r - c));
  asm("add.f32 %0, %1, %2;" : "=f"(r) : "f"(a), "f"(b));
  PUT(2, as_uint(r));
}

// gives: 3fcded65 3ff12711 3f329319 3f4f30ff 3ebda3fa 3f04cd35 3fb740bd 3f652133
// gives: 3f7412ce 3faa82ca 3fb74ddd 3e56fa9f 3f029fe7 be800347 3ed53114 3f6285c7
// gives: 3f8d7f6f 3f4ea87a bf333add 3fd0378a 3f9d2d10 3f31b0ab be1280ae 3e1631d8
// gives: 3e85d6ec be09a6de bedc8c40 3ec89626 3f0a4ddd bdc4d45a 3f86e9ce 3e88cb50

// gives: 409f948c 4089df49 407e0317 403119e1 3ff0b8ba 4021d50c 409ab576 409e7664
// gives: 4027079a 40464ed6 4068edb0 4021492f 400aa75a 4017a290 4061c70a 40171263
// gives: 407eae68 40506630 3fcbda6a 406de6ce 407b67da 40258cc8 40291890 400a6ab6
// gives: 4031e453 40226d2d 3fe3a11e 40107571 40347a68 3fcc95ed 4085d1a0 4084edcc

// gives: 405c7884 4069aede 4037e1bc 404b6308 403d8a5c 401f20e8 4052af54 403aeea4
// gives: 404186c0 4062b808 4048f8d0 401eadd4 402ec63e 402502d2 40379b50 404f71cc
// gives: 405f09a4 4039262f 400a995d 4050aec6 404fb522 404d072a 401d9e63 4018e089
// gives: 40104020 4021ccda 400a8afa 403c2b99 402b8b86 401da787 405c52d9 403dade2
