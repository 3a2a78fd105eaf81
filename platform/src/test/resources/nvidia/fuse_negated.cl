#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  PUT(0, as_uint(-(a * b) + c));
  PUT(1, as_uint(-(c * d) - a));
  PUT(2, as_uint(-a * d + b));
}

// gives: bfcded65 bff12711 bf329319 bf4f30ff bebda3fa bf04cd35 bfb740bd bf652133
// gives: bf7412ce bfaa82ca bfb74ddd be56fa9f bf029fe7 3e800347 bed53114 bf6285c7
// gives: bf8d7f6f bf4ea87a 3f333add bfd0378a bf9d2d10 bf31b0ab 3e1280ae be1631d8
// gives: be85d6ec 3e09a6de 3edc8c40 bec89626 bf0a4ddd 3dc4d45a bf86e9ce be88cb50

// gives: c06e4f4b c096319d c084ffa5 c078aae6 c04200ca c01067f1 c08990ba c049cde0
// gives: c03268d5 c0866e10 c054be1a c04e3b64 c04f3fd8 c0a58d8a c04f11cf c088dd08
// gives: c09cab5f c06a2c01 c089f080 c046d982 c05c6e52 c095e96e c08d2739 c0663160
// gives: c048895f c0932134 c04b895f c05d6a77 c033b192 c05391b1 c08e8f48 c0842464

// gives: bf9e7ee6 bfe662c9 bffe81e0 bea0fea3 3f0e4b29 3dd2da53 c01b940d bfa32484
// gives: 3e87bc74 beaedcd6 bf80e580 bf16d100 be4bfb49 bfc08b6f becb9115 bec44091
// gives: bfad098f bf856e15 bf53af4e bf1e84e6 bf118e1c bf37f5b7 bfb744f8 bf5be8fe
// gives: bfa222d6 bfb088fb bea628f9 3d821f05 be372d5f bcc1d00d bf8bb504 bfa867a5
