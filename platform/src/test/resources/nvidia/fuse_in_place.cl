#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  a *= b;
  b = d;
  a -= c;
  PUT(0, as_uint(a));
  PUT(1, as_uint(b));
}

// gives: 3fcded65 3ff12711 3f329319 3f4f30ff 3ebda3fa 3f04cd35 3fb740bd 3f652133
// gives: 3f7412ce 3faa82ca 3fb74ddd 3e56fa9f 3f029fe7 be800347 3ed53114 3f6285c7
// gives: 3f8d7f6f 3f4ea87a bf333add 3fd0378a 3f9d2d10 3f31b0ab be1280ae 3e1631d8
// gives: 3e85d6ec be09a6de bedc8c40 3ec89626 3f0a4ddd bdc4d45a 3f86e9ce 3e88cb50

// gives: 3fac5847 3ffcbbc4 3ff28552 3fbb5b11 3f8d98dd 3f8e973f 3ffd3d86 3f99a022
// gives: 3f9f34b7 3fc1e022 3fe5752d 3fc0c4f3 3fd59e61 3fffed68 3f8010be 3fee92a9
// gives: 3fca153a 3fdc78ed 3fdb4f97 3fc9a0a7 3f9fd9df 3fe4cc67 3fed914c 3ffc82fc
// gives: 3ff64df9 3ff0b056 3fa8199a 3fa2345b 3f9a3a31 3fbc6db3 3fad69fc 3fa2a77e
