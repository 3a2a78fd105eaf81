#include "inputs.h"

TEST {
  uint a = edge(0), b = edge(7), c = noise(1);
  asm volatile("sub.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(c));
  asm volatile("subc.cc.u32 %0, %0, %1;" : "+r"(b) : "r"(edge(8)));
  asm volatile("subc.u32 %0, 0, 0;" : "=r"(c));
  PUT(0, a), PUT(1, b), PUT(2, c);
}

// gives: 1114701 2ad74da2 520f9bae 951d8c5a db98b55b df5f2439 141d315b 17db2309
// gives: c53fb5d5 74984107 83d42dae c68a66dd e6f3b86d a38ee984 5e016fb5 bc7e8440
// gives: 2056dc2c 8ef18b06 e6a9f8ef 7fbc0f4e 6007e85a 17cb144e 22e7b890 6851de21
// gives: 66880360 a3bacb51 ec065ab1 bab0b2f8 b4061edd fe74b398 131669a0 1d8baffc

// gives: ffffffe1 fffffffe ffffff40 fffffffe ffff8100 fffffffe ffff8000 ff80ffff
// gives: fffffffe ff800000 fffffffe ff91c9ff ef39df87 92345678 fffffffe fffffffe
// gives: e5432110 9bbcdeef ff800000 fffffffe ff8000ff ffffff07 fffffffb ffffffff
// gives: ffffffff ffffffff ffffffff fffffffb ffffffff ffffffe9 ffffffff ffffffff

// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
// gives: 0 ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
