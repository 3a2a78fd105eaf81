#include "inputs.h"

TEST {
  float a = real(1), b = real(2), c = real(3), d = real(4);
  PUT(0, as_uint(a * b - (ID % 3 ? c : d)));
}

// gives: 3fc5d514 3ff12711 3f329319 3f840e38 3ebda3fa 3f04cd35 3f27a8e6 3f652133
// gives: 3f7412ce 3fc91edf 3fb74ddd 3e56fa9f 3dfdbbd5 be800347 3ed53114 3f22fbd1
// gives: 3f8d7f6f 3f4ea87a bf0a92c3 3fd0378a 3f9d2d10 3f3d8427 be1280ae 3e1631d8
// gives: bf28ff70 be09a6de bedc8c40 3f5a781d 3f0a4ddd bdc4d45a 3fc87d30 3e88cb50
