#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), r;
  ulong x = noise64(3), y = noise64(4), w;
  asm volatile("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(a), "r"(b), "r"(edge(0)), "r"(b % 40));
  PUT(0, r);
  asm volatile("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(a), "r"(b), "r"(b % 40), "r"(edge(0)));
  PUT(1, r);
  asm volatile("bfi.b64 %0, %1, %2, %3, %4;" : "=l"(w) : "l"(x), "l"(y), "r"(a % 80), "r"(b % 80));
  PUT64(2, w);
}

// gives: 72f2b8ff d19164be 31919152 c2a9d6aa 674aad5c 5be2c8a8 5eda8409 395b782
// gives: cb5ab689 ff78606c a7b76c09 4141ba23 a20c3152 3799b01c 3c6db38a f9c5b455
// gives: 9bf923d4 728a4818 10560711 c1b226b2 8ca81868 cbe7c1c2 19184770 4bd443c1
// gives: ccba7db 2bed34af 16b24446 aacf4d08 6234e023 7512d083 8461cfe8 14433b14

// gives: 72f35b5a d192c4cc 31928c9a c2a8b72a d1c2245c 20a0dbe6 5eda8409 93746382
// gives: 94d4b689 b67bf39c a6a36c09 4141b7cc 331e4952 3799b015 286db38a 77e5b455
// gives: 9bfd6cf3 e74f918 100f6ed0 c108f05a 6e1e1868 c7e7c1c2 1961461f 4bd40401
// gives: a6dc87db 2bee35c3 16b24446 abdf1929 623437b0 630ad083 e9965ee8 14433b14

// gives: e7f45610 448f0973 227f2b99 d9d80db0 6d0ec678 ff444a7a 2109d6d3 a8d653cc
// gives: 30f7110b 877da7b 6aba37a6 541f2f15 a16c1fdc 53166b30 81caffaf c72c1ad3
// gives: c0a8abc 9adc2e19 f61aa3b2 586c5d28 8a76ac38 f37b4576 54275ac5 89295f9c
// gives: 70f80727 efd787d8 dad504ac 88e3c483 7ecf3100 17b99e39 79639867 45c5d033

// gives: e775962a 5a556ef3 20aaa486 769fe2b9 3b31bac6 1d2e68e9 fa7b0cb3 3190b1c0
// gives: cdfe005d a13fee4 9185a43 8189e718 ab315d6e ffda508d 217d84 dd2553ea
// gives: 33ea7506 b8f1daf6 be8e9140 93414b29 7fb3bf64 5d1e5a80 a4547777 f905f874
// gives: ec9bf01f 451cadf3 50333592 21bd8435 347462da 78d5cedb 5ad3f914 dbc665cf
