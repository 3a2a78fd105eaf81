#include "inputs.h"

TEST {
  ulong low = noise64(1), high = noise64(2);
  asm("add.cc.u64 %0, %0, %2; addc.u64 %1, %1, 0;" : "+l"(low), "+l"(high) : "l"(noise64(3)));
  PUT64(0, low);
  PUT64(2, high);
}

// gives: f5a77a11 65530308 895e7635 7708cb24 6458b873 713dcc99 4a5abf97 d1a32d04
// gives: d0b4ecf0 c5a4610 918e92b5 c0053fbb 2d526d3b 1e5c1933 e05fe95e baba93bb
// gives: 4b8fb38b a6b77d45 782948bd 5312da78 4078e97c 5568c9e7 48c14fc8 f978680b
// gives: 717a4fa4 9c680ec8 c583279a 8377c54b dc30c63e de214bec a906708b 39056cd5

// gives: 476ea574 481675b6 fc9588e5 1a8408e5 d992aac4 240d5f8a 1f8547c2 f1fe6dc9
// gives: 7b73c9ea 4c602dbe 82cce71d 8d13dfa2 61611eee 44926817 3c1198ca e19cd7f7
// gives: c9e7a3bb bb06c376 f99d4fb2 85c9ffbc 188c1e49 3da13725 16cbee8 5ca7716f
// gives: 34e5e914 148be242 ada5b311 ff650ec1 8cff4119 9178ba6a cae4544e a6b2c0d7

// gives: 4e3c043f f82acad8 af62dc79 ba271498 ce8a6682 8c4e5718 282c623d 89aa27b0
// gives: 64a6bdb4 c7eebaf5 88d66f1a 38ec7820 b242d405 b8b14fa5 7a5adf16 dcf08f19
// gives: a03a6b15 aaa8577 73194ccb 1cf55f3c afb7ce7a 459e1bf3 10fef3b2 5759878
// gives: ed72b7a4 f14bc326 85ae91fd cba7a1ca 42bdad20 2b8f5af9 c4404920 74023c58

// gives: 72f35b5a d192c4cc 31968c9a c2a9af2a d1c2245c 5be2c8a8 5eda8409 395b782
// gives: cb5ab689 ff78606c a7b76c09 4141b7cc a20c3152 3799b015 3c6db38a f9c5b455
// gives: 9bfd6cf3 728a4818 100f6ed0 c108f05a 8ca81868 cbe7c1c2 1961461f 4bd40401
// gives: ccba7db 2bee35c3 16b24446 abdf1929 623437b0 7512d083 8461cfe8 14433b14
