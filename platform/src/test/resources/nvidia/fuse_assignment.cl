#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  c += a * b;
  d -= a * real(5);
  PUT(0, as_uint(c));
  PUT(1, as_uint(d));
}

// gives: 40859b54 40990535 4053f758 4085ce85 40724a2f 4022e98e 4075719b 403e3515
// gives: 405d5e73 409adece 405ef777 40373ecc 4044d225 40640fff 4067af27 4083b790
// gives: 409dcf7b 40582645 4042d4ed 406a27b1 4080e330 408b9128 40490230 402bdfc4
// gives: 40111363 405408e8 4031847e 40765da5 40431627 4041d014 40993923 407338a2

// gives: bfb041fc bf9e0293 bec7358c bf8d56ac be16ad27 becda603 bfa6404c bfec36cb
// gives: bf67626c bd76f302 3e03b349 bf52fda7 bd32c3d7 bda38070 bf9f93f5 bea5f88c
// gives: c0092c63 be4edbdb 3e6eb847 bfb68196 bf688b62 bf6741c4 3ef88620 3e895caa
// gives: 3e60bd5e bed9288b bdbdc98b bf728744 bf91afbe 3e02451e bf588eab bfcb42bc
