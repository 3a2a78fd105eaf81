#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), c = noise(3), r;
  asm volatile("prmt.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(0, r);
  asm volatile("prmt.b32.f4e %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(1, r);
  asm volatile("prmt.b32.b4e %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(2, r);
  asm volatile("prmt.b32.rc8 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(3, r);
  asm volatile("prmt.b32.ecl %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(4, r);
  asm volatile("prmt.b32.ecr %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(5, r);
  asm volatile("prmt.b32.rc16 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c));
  PUT(6, r);
  asm volatile("prmt.b32 %0, %1, 0, 0x0123;" : "=r"(r) : "r"(a));
  PUT(7, r);
}

// gives: ff00725b ffd5c492 f09a0064 af6aff c2ad4ad1 ff20ff20 5eff00ff ff18ffdd
// gives: cbff006a 78000060 d37c0000 ccb74100 31a23100 ff96ff00 4a00004a b40044ff
// gives: 9bffff9b 18ff7200 d0000011 ff00b200 ff1e2c00 c200cbc2 19191919 100ff00
// gives: 90ffff34 5b 4e000013 4d0000 34230037 12006100 ffff00ff 140300e2

// gives: 5afeeeb8 c4ccd528 9aadf064 6ae273ad c2245c24 e2c8a820 9ebe2ce 82e824dd
// gives: 3ac04a6a 6c8b67bf b76c097c 41b7cc39 c315219 b0155c71 a1ff904a 44017bbf
// gives: fd6cf3e0 18720e74 1a560711 5a81b226 1868b22c 6834ebb1 61461f5d d4040117
// gives: cba7db34 ee35c35b b2444613 44cf4d08 b04bf9e0 83018b4c 61cfe8ec 433b14e2

// gives: f372ffb8 d15fb228 96315464 afa9c2ad ad4a6724 e6dba020 da5ec5ce 950318dd
// gives: b65acb6a 78ff39bf 51d32b7c 239a7539 92c70c19 377c9671 b36d3c4a b4c5f9bf
// gives: d42329e0 8a72f974 6e0f1011 8c1b226 8c1e6e2c c1e7cbb1 7047185d e021ae17
// gives: 90db3434 af34455b 4ea57913 19dfab08 346223e0 1275614c 5e96e9ec 35074e2

// gives: b8b8b8b8 28282828 64646464 adadadad 24242424 20202020 cececece dddddddd
// gives: 6a6a6a6a bfbfbfbf 7c7c7c7c 39393939 19191919 71717171 4a4a4a4a bfbfbfbf
// gives: e0e0e0e0 74747474 11111111 26262626 2c2c2c2c b1b1b1b1 5d5d5d5d 17171717
// gives: 34343434 5b5b5b5b 13131313 8080808 e0e0e0e0 4c4c4c4c ecececec e2e2e2e2

// gives: feeeb8b8 d5282828 adf06464 6ae273ad 24242424 20202020 ebe2cece e824dddd
// gives: 3ac04a6a 8b67bfbf 7c7c7c7c 39393939 19191919 5c717171 a1ff904a 44017bbf
// gives: e0e0e0e0 720e7474 1a560711 81b22626 b22c2c2c 6834ebb1 5d5d5d5d 17171717
// gives: 34343434 5b5b5b5b 13131313 44cf4d08 4bf9e0e0 18b4c4c ecececec e2e2e2e2

// gives: b8b8b8ff 2828b25f 64646454 adadadad 24674aad 20a0dbe6 cececec5 dddddd18
// gives: 6a6a6a6a bfbfbf39 7c2bd351 39759a23 190cc792 7171967c 4a4a4a4a bfbfbfbf
// gives: e02923d4 747474f9 11111111 262626b2 2c2c6e1e b1b1b1b1 5d184770 17ae21e0
// gives: 3434db90 5b4534af 1379a54e 8080808 e0e0e023 4c4c4c61 ece9965e e2745003

// gives: feeefeee b25fb25f adf0adf0 73ad73ad 24672467 20a020a0 ebe2ebe2 e824e824
// gives: 4a6a4a6a 8b678b67 7c2b7c2b 39753975 190c190c 967c967c 904a904a 7bbf7bbf
// gives: e029e029 720e720e 7110711 81b281b2 6e1e6e1e ebb1ebb1 5d185d18 17ae17ae
// gives: 34343434 5b455b45 13791379 4d084d08 4bf94bf9 18b018b ece9ece9 e274e274

// gives: ffb8eefe 5fb228d5 5464f0ad ad73e26a ad4a6724 e6dba020 c5cee2eb 18dd24e8
// gives: 6a4ac03a 39bf678b 51d32b7c 239a7539 92c70c19 7c96715c 4a90ffa1 bf7b0144
// gives: d42329e0 f9740e72 1107561a b226b281 1e6e2cb2 b1eb3468 7047185d e021ae17
// gives: 90db3434 af34455b 4ea57913 84dcf44 23e0f94b 614c8b01 5e96e9ec 35074e2
