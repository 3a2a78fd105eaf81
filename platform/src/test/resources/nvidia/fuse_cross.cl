#include "inputs.h"

TEST {
  float4 a = (float4)(real(1), real(2), real(3), real(4));
  float4 b = (float4)(real(5), real(6), real(7), real(8));
  float4 c = cross(a, b);
  PUT(0, as_uint(c.x));
  PUT(1, as_uint(c.y));
  PUT(2, as_uint(c.z));
}

// gives: 3e48d5fb 3f9c1f63 bf00e0d7 3e438cd0 bf0173d8 3da82581 3f91ec34 3e47e161
// gives: 3f7c599c bee15476 3f739bde bc8fa5f5 3f13c48c bf8caea4 3ea37560 bf6bed1c
// gives: bf723ec8 3e28850a bfc0ef71 3ec89315 bdfacd68 3fd0e3f0 bf0d34cb 3e3b7f07
// gives: 3e6055a2 bc9555b7 bf9f1892 bdcae0e5 3f06f4ec 3e08c473 beb95605 bc3e658a

// gives: bf53f1a9 be709309 bf71753a 3ed3c855 3e8aa8fd bd9ed25e bfd9d880 bfd1e105
// gives: 3f0e09b6 bf020283 bfac1c57 3f80617d 3f12cf2d 3e92c841 bf7c0ce0 3faba3b2
// gives: 3fd0c04b bebdde3e 3f1fa101 3ddea0e9 bf6520b3 3f3c0d27 bf5a7f46 3e8863a0
// gives: bef0f8ad 3f0f1c31 3eedb98b 3ef84147 3e9b0c96 3e719303 bfd4482c bf02e2c2

// gives: 3f213d7f bf9fb8fb 3fc108f9 bf17a953 3d4b8a01 3c4f3a1b 3df2160a 3f9f0e6a
// gives: bfe18ec3 3f7754d5 3f4ab75d bf6ebc8c bf9cb521 3f19ff96 3ede5e22 bf6af4c7
// gives: bee36ce5 3e6e2793 3f08b2be bf44c306 3f91caeb bffc68b8 3f83c588 bedbf29d
// gives: 3e6b4ff9 bebb3215 3f04f024 becac776 bf6119ac be9cb6cf 3fdc456c 3ea64186
