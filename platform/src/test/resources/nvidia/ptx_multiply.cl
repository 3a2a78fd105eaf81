#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), r;
  ulong x = noise64(3), y = noise64(4), w;
  asm volatile("mul.lo.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(0, r);
  asm volatile("mul.hi.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(1, r);
  asm volatile("mul.hi.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(2, r);
  asm volatile("mul24.lo.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(3, r);
  asm volatile("mul24.hi.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(4, r);
  asm volatile("mul24.hi.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  PUT(5, r);
  asm volatile("mad.hi.u32 %0, %1, %2, %1;" : "=r"(r) : "r"(a), "r"(b));
  PUT(6, r);
  asm volatile("mul.wide.s32 %0, %1, %2;" : "=l"(w) : "r"(a), "r"(b));
  PUT64(7, w);
  asm volatile("mad.wide.u32 %0, %1, %2, %3;" : "=l"(w) : "r"(a), "r"(b), "l"(x));
  PUT64(9, w);
  asm volatile("mul.hi.u64 %0, %1, %2;" : "=l"(w) : "l"(x), "l"(y));
  PUT64(11, w);
}

// gives: a3bcaea6 4e2cdfb4 f6b24a88 cd6f3d62 6fb92a2c f867fef0 a758d8ed 33bc6e30
// gives: 5d132eba 21320c0c c09799d9 e0c8d8e4 3722dec4 40e2982c cd2985e4 a07b626b
// gives: e6ae723c b27aff58 d6ee0bd0 4787a94 380f8c30 e5820d22 eae94690 7db5a1e0
// gives: ffa2c430 39515c4d 4767eb54 b5b11e48 d80d9d10 ac28e5a3 5e44730 ac4ff13c

// gives: 7278a5f3 ae806eb2 21b14d96 51467449 1dd3ef69 bb615bf 5766a0b9 3403274
// gives: 2eab4c80 8b1de49d 51598e94 ea59c3f fdb47b7 1413e6cd 263d513e 4259f668
// gives: 8896d0bf 33080c00 1a6f6e1 61cbd682 61e54a5d 53004d84 93abeac 703a07f
// gives: 29c026f fa98d5b 1ba03fb 2e326fcb 1d252715 b4c6f5 7a82f672 11ec8ef3

// gives: ff854a99 7c4f787 f01ac0fc e664009c f96ca4bc bb615bf f88c1cb0 ffaa7af2
// gives: f3eb0216 3dc4f8 d52dbb43 ea59c3f f6ce8025 1413e6cd e9cf9db4 fe587aa9
// gives: c703ff8 33080c00 1a6f6e1 1f10bf76 2310c3d7 eacb61d3 93abeac 703a07f
// gives: 29c026f fa98d5b 1ba03fb e96322c3 1d252715 b4c6f5 937902c fda953df

// gives: 70bcaea6 a42cdfb4 e2b24a88 786f3d62 95b92a2c a867fef0 4058d8ed 3bc6e30
// gives: bc132eba b6320c0c 3c9799d9 91c8d8e4 d122dec4 94e2982c 212985e4 867b626b
// gives: 16ae723c 277aff58 a6ee0bd0 1e787a94 620f8c30 9820d22 b7e94690 e5b5a1e0
// gives: 33a2c430 d4515c4d 1367eb54 48b11e48 320d9d10 5128e5a3 c5e44730 c84ff13c

// gives: e2eec9bc 1755032c 8d5ed0b2 96194f6f 4e5542b9 8e803667 c1990e58 158f1bbc
// gives: 44234513 30c8b632 1f668d97 1e3091c8 9bd122 443110e2 6d83ab29 125457b
// gives: 28b9eaae 7cf207a 52fa6ee 6387878 1d2c800f 2fe8ba82 939b7e9 9036c6b5
// gives: 2a0cc3a2 40658351 54b56167 b4a879b1 32f7e20d a3cd428 593fade4 1e8bc84f

// gives: da70bc eea2a42c 66de2b2 9f6786f e70a95b9 adba867 4464058 f0b203bc
// gives: e96cbc13 30c8b632 f3933c97 1e3091c8 9bd122 d29a94e2 ffd02129 ffa9867b
// gives: ff9616ae f95a277a 52fa6ee fd481e78 f0be620f fafd0982 939b7e9 e10e5b5
// gives: f53133a2 fb30d451 db101367 64248b1 fec0320d f76c5128 f76fc5e4 1e8bc84f

// gives: 71675ef2 83a92111 cfa1b1ea bc28e7f6 423b3a16 2c56f1a5 43496f7e eb650f8c
// gives: 696b96ea 1685a3d6 cd8561e5 481b3662 28e80f49 70857d49 c83ce188 865b7227
// gives: 68bff493 a51680f9 1bfcfdf2 e37dfd34 1411b87b bb353935 6653061c 1eb1c25f
// gives: 36d0ddff 6aeec20a 1533a949 7301bcd3 691f0738 2401356 676c8cd0 f460def6

// gives: a3bcaea6 4e2cdfb4 f6b24a88 cd6f3d62 6fb92a2c f867fef0 a758d8ed 33bc6e30
// gives: 5d132eba 21320c0c c09799d9 e0c8d8e4 3722dec4 40e2982c cd2985e4 a07b626b
// gives: e6ae723c b27aff58 d6ee0bd0 4787a94 380f8c30 e5820d22 eae94690 7db5a1e0
// gives: ffa2c430 39515c4d 4767eb54 b5b11e48 d80d9d10 ac28e5a3 5e44730 ac4ff13c

// gives: ff854a99 7c4f787 f01ac0fc e664009c f96ca4bc bb615bf f88c1cb0 ffaa7af2
// gives: f3eb0216 3dc4f8 d52dbb43 ea59c3f f6ce8025 1413e6cd e9cf9db4 fe587aa9
// gives: c703ff8 33080c00 1a6f6e1 1f10bf76 2310c3d7 eacb61d3 93abeac 703a07f
// gives: 29c026f fa98d5b 1ba03fb e96322c3 1d252715 b4c6f5 937902c fda953df

// gives: 72a7dafb 2d7bd9a 742c8c92 1d889a61 bb17b10d a0651019 c2f46196 f4654483
// gives: 745f6c7e 2b317e10 b9279e65 19aeeec6 df7de6bb c90b2c11 628afa07 ac9b54d6
// gives: eb3957a c6812e37 51fb5da9 eb42d0af fc8e0745 14113a62 3f10a155 c3c6833
// gives: 82d0344f 52f9e686 63210031 90d2dbcc c6c58330 b653cd10 e795ad67 27c8bdf5

// gives: baf89269 216e3209 70567228 e80982 d2ff4f80 f229963 8b0919b6 d19c325
// gives: 6f5ecc00 4c165322 57faa260 6243e1bf 582f9f12 fc34b867 c04f59bf dff552a0
// gives: 725550a7 7c005a7d e0ee3f82 65e3af8b c844fa87 286c98f9 ad8f3624 4bfcf00f
// gives: 34d0ff3 c8f03aee 9be611be e8c83184 5e2a880b 90a234fe 587db461 d62affc7

// gives: c0d7cb01 fa2e8640 93649c90 1ff2471 c9f390d6 f87c5f97 d828b18 8122c8e6
// gives: f13accb8 e61baf07 6a743fab fc7cda9 8108e0fa 3af05695 a623af32 a018b7f4
// gives: 34f9bc09 87ba5c7f dfb88cb1 10acab41 4d7247fa bc9c6ecb b7e593fe 1a6e8feb
// gives: e9a7ab85 afaee460 464b6797 49ce140a 71d533df c1962970 85a66c4d daf97855

// gives: 191df9ed 6ffeed78 465cfeb4 51716f7b 133ec49d 63ea18 32857bc7 1f8d0d6
// gives: fc61ebd 63500f79 5412b31 2a4fcc34 30618118 e7ff19d6 1427dd 882619ba
// gives: 8748e60c 34b76895 9f478353 25abcf4 19796dcc a8116c53 8caa7821 43181a32
// gives: a3a450 a31d16f4 304c9b57 31dc1919 d52a73d 43f2a5a5 4ec1f46b 3521619d
