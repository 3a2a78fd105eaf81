#include "inputs.h"

TEST {
  uint a = edge(0), b = edge(11);
  PUT(0, mul24(a, b));
  PUT(1, mul24((int)a, (int)b));
  PUT(2, mad24(a, b, ID));
  PUT(3, mad24((int)a, (int)b, (int)ID));
  PUT(4, mul24((int)a, 4));
}

// gives: 0 7fff 10000 6fff9 3fffff8 f800000 1fffffe0 0
// gives: 1b1f4a00 d159e00 feffff01 0 7fff 6f780000 0 ff000001
// gives: 0 ff000100 0 ff239400 77cba988 0 0 2
// gives: 52a1890 0 f7fffe1 10000000 20ffdf00 3efffe47 3fffff80 feffff01

// gives: 0 7fff 10000 6fff9 3fffff8 f0800000 ffffffe0 0
// gives: 1b1f4a00 d159e00 ffffff01 0 7fff 6f780000 0 ff000001
// gives: 0 100 0 ff239400 ffcba988 0 0 2
// gives: fe2a1890 0 f7fffe1 f0000000 ffffdf00 fffffe47 ffffff80 ffffff01

// gives: 0 8000 10002 6fffc 3fffffc f800005 1fffffe6 21000007
// gives: 5a1f4a08 8d159e09 7fffff0b b 8000800b 6f78000d 100000e 10
// gives: 10 111 f9000012 fd239413 edcba99c 15 80000016 19
// gives: 3b2a18a8 f8000019 f07ffffb f000001b ffffdf1c fffffe64 ffffff9e ffffff20

// gives: 0 8000 10002 6fffc 3fffffc f800005 1fffffe6 21000007
// gives: 5a1f4a08 8d159e09 7fffff0b b 8000800b 6f78000d 100000e 10
// gives: 10 111 f9000012 fd239413 edcba99c 15 80000016 19
// gives: 3b2a18a8 f8000019 f07ffffb f000001b ffffdf1c fffffe64 ffffff9e ffffff20

// gives: 0 4 8 1c 20 7c 80 84
// gives: fc 100 3fc 400 1fffc 20000 3fffc 1fffffc
// gives: fe000000 fffffffc 0 1b8d800 d159e0 fffffffc 0 4
// gives: fef37bc0 0 1fffffc fe000000 fffffc00 ffffffe4 fffffff8 fffffffc
