#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), low = noise(3), high = edge(0), top;
  asm volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(low) : "r"(a), "r"(b));
  asm volatile("madc.hi.cc.u32 %0, %1, %2, %0;" : "+r"(high) : "r"(a), "r"(b));
  asm volatile("madc.lo.u32 %0, %1, 3, 0;" : "=r"(top) : "r"(a));
  PUT(0, low), PUT(1, high), PUT(2, top);
}

// gives: ec3c9b1b c11aa30a 45576f19 7d10d29a 24e48a43 fbd48293 dafb51ea 3d95fee1
// gives: 9dc6ae3a e22a7a91 c738ada4 34671e63 7f77361f 290369c6 673b8e64 3e16bea3
// gives: d06cf223 fb734dd5 b6355470 890539d 9e6f3c5a baee5896 8f3dbe07 c2aef16f
// gives: 53d1b3 f29809e0 e193f917 7046e000 1912fe05 3c1653ac e3df051f 708e620f

// gives: 7278a5f3 ae806eb3 21b14d99 51467451 1dd3ef72 bb615de 5766a0d9 3403295
// gives: 2eab4cbf 8b1de4dd 51598f93 ea59d40 fdbc7b6 141466ce 263e513e 42d9f668
// gives: 8916d0c0 34080bff 2a6f6e2 633a0c82 7419a0d5 d3004d84 893abead 8703a080
// gives: 9d58e160 ea98d5b 13a03fa 2db26fcc 1d252616 b4c6ef 7a82f670 11ec8ef3

// gives: fccc2afd 7f7a171d 9d12cfc 40a75b07 6d35e007 61e293b2 c3a86c4f b86e9748
// gives: b040df3e a2373dab 748379f3 ac60ce69 4b2656b6 1554c374 e5feb0de cc04733d
// gives: a07b6b7c 562b5eeb 4f021533 85167416 16854a5a 389ec313 1748d650 470a65a0
// gives: 9c9e92b0 11cf9e0e 3a6cefeb ce6de719 e3eda06a 4a1e524 c6bcc31b a75cf00a
