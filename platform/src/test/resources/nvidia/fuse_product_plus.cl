#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  PUT(0, as_uint(a * b + c));
  PUT(1, as_uint(c + real(5) * d));
  PUT(2, as_uint(real(6) * b - c));
  PUT(3, as_uint(c - real(7) * d));
}

// gives: 40859b54 40990535 4053f758 4085ce85 40724a2f 4022e98e 4075719b 403e3515
// gives: 405d5e73 409adece 405ef777 40373ecc 4044d225 40640fff 4067af27 4083b790
// gives: 409dcf7b 40582645 4042d4ed 406a27b1 4080e330 408b9128 40490230 402bdfc4
// gives: 40111363 405408e8 4031847e 40765da5 40431627 4041d014 40993923 407338a2

// gives: 4047b6ac 409cffb0 40788e2f 408ace3d 403afb57 4020b2f6 4092705a 403d2677
// gives: 405b3914 40531676 404236ac 40862a30 4078b1c4 409ec1aa 403ea528 409acf6b
// gives: 40a1796f 4065003a 40857f6a 4084eac7 403f4130 40a810c7 406078ac 408b1c50
// gives: 406e8edf 409d61e9 40545be5 407c34ab 405b9657 4061eddc 405a993b 406c6cdd

// gives: 3f1c1273 3ef2176a 3f6b1f62 3fc4f415 3fc69875 3f9a148d 3f0cccf7 3ef799e5
// gives: 3f3ff2aa 40086555 3ff63c82 3e29216b 3f2f7786 3e96877d 3c716a78 4012206e
// gives: 3ee460f9 3f609841 3c89c0fe 400a098b 3fb87924 3d0fbeeb 3da06331 3f1ec6be
// gives: 3efd1f83 bea4149f 3eb96bbc 3fcbd2e1 3ef34bc3 3f5104bb 3f5ae8eb bf24ae79

// gives: bee9c9d8 bfc4cf7a bfe1925d bf853810 3e1ed219 bed18bdd c02a512e bf84d040
// gives: becca0ac befeee20 bffe102a bf0b81df bf630f5b bff9b8e2 beb465f9 bf05da28
// gives: 3db8e0f4 bf9900d1 bf880a79 bf7c7a15 bf11fea4 bfd80f0e bfe20798 bfe9b2e3
// gives: c001354d bfc7c0a8 bec59f3d bf4cfec2 bf11e23d bf930134 bf4d2964 bec5226c
