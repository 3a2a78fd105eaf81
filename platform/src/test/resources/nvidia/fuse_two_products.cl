#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  PUT(0, as_uint(a * b + c * d));
  PUT(1, as_uint(real(5) * b - real(6) * d));
}

// gives: 4093d525 40c63403 408f68a1 409ed377 407de64f 402a4e28 40a058de 404b835a
// gives: 4070ea56 40b7c0d8 4089812c 40623538 407bb9b5 40af033d 4067bc8f 40b060fd
// gives: 40c13de7 4089c84b 408c274c 4087c75a 408c08d6 40b9c66f 40917aba 407ae749
// gives: 404c6348 409a942c 4051a471 4089f76c 405387e9 40710397 40ae6be0 4088ea5c

// gives: 3e5fb079 3f8c8a06 bff4677e 3f01ff1a 3c71adf1 3c18ab46 be43a890 be3a54d0
// gives: 3fdf83d3 bf68729f bfab85dc 3f190cfa 3f093df7 bfe0ba55 3ec907dc be8683b0
// gives: 3f611cf1 bf257105 bfcf3f39 3f24ffe6 bea35ff2 3fc9c147 bfe666ff bf5a89f4
// gives: bfa0e055 be860d93 bf7282b4 3ecc5f25 3f7e7f14 bee8c7df bf326ad2 3ea0e412
