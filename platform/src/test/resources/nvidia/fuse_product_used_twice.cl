#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  float product = a * b;
  PUT(0, as_uint(product - c));
  PUT(1, as_uint(product - d));
}

// gives: 3fcded65 3ff12711 3f329319 3f4f30ff 3ebda3fa 3f04cd35 3fb740bd 3f652133
// gives: 3f7412ce 3faa82ca 3fb74ddd 3e56fa9f 3f029fe7 be800347 3ed53114 3f6285c7
// gives: 3f8d7f6f 3f4ea87a bf333add 3fd0378a 3f9d2d10 3f31b0ab be1280ae 3e1631d8
// gives: 3e85d6ec be09a6de bedc8c40 3ec89626 3f0a4ddd bdc4d45a 3f86e9ce 3e88cb50

// gives: 3fc5d514 3fade22e 3de16cc9 3f840e38 3f78cba3 3ed61672 3f27a8e6 3f3bba7f
// gives: 3f765cde 3fc91edf 3f2a5272 3cfa60ba 3dfdbbd5 beaf7747 3f82448b 3f22fbd1
// gives: 3fb84974 3ebd5ddb bf0a92c3 3f88a2cf 3fb08309 3f3d8427 beb6dc9b bf0e8034
// gives: bf28ff70 be95076f be113521 3f5a781d 3f16dedb bbc4419c 3fc87d30 3f43551c
