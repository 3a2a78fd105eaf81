#include "inputs.h"

TEST {
  uint a = noise(1), b = noise(2), r;
  asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(r) : "r"(a), "r"(b));
  PUT(0, r);
  asm volatile("shfl.sync.up.b32 %0, %1, %2, 0, 0xffffffff;" : "=r"(r) : "r"(a), "r"(3));
  PUT(1, r);
  asm volatile("shfl.sync.down.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(r) : "r"(a), "r"(5));
  PUT(2, r);
  asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(r) : "r"(a), "r"(9));
  PUT(3, r);
  asm volatile("shfl.sync.idx.b32 %0, %1, %2, 0x181f, 0xffffffff;" : "=r"(r) : "r"(a), "r"(b));
  PUT(4, r);
  asm volatile("shfl.sync.up.b32 %0, %1, %2, 0x1800, 0xffffffff;" : "=r"(r) : "r"(a), "r"(3));
  PUT(5, r);
  asm volatile("shfl.sync.down.b32 %0, %1, %2, 0x101f, 0xffffffff;" : "=r"(r) : "r"(a), "r"(5));
  PUT(6, r);
  asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 0x181f, 0xffffffff;" : "=r"(r) : "r"(a), "r"(9));
  PUT(7, r);
  asm volatile("{ .reg .pred p; .reg .u32 t; shfl.sync.up.b32 t|p, %1, 4, 0, -1; selp.u32 %0, t, 0, p; }" : "=r"(r) : "r"(a));
  PUT(8, r);
}

// gives: 1379a54e 190cc792 1379a54e 7c2bd351 4bf9e023 3ac04a6a 8b67bf39 adf06454
// gives: 8b67bf39 190cc792 8b67bf39 190cc792 1a560711 6834ebb1 7c2bd351 6834ebb1
// gives: 81b226b2 3434db90 e02923d4 1379a54e 3ac04a6a adf06454 e2745003 d528b25f
// gives: 44cf4d08 6ae273ad ebe2cec5 8b67bf39 e02923d4 6ae273ad 3ac04a6a b22c6e1e

// gives: feeeb8ff d528b25f adf06454 feeeb8ff d528b25f adf06454 6ae273ad 24674aad
// gives: 20a0dbe6 ebe2cec5 e824dd18 3ac04a6a 8b67bf39 7c2bd351 39759a23 190cc792
// gives: 5c71967c a1ff904a 44017bbf e02923d4 720e74f9 1a560711 81b226b2 b22c6e1e
// gives: 6834ebb1 5d184770 17ae21e0 3434db90 5b4534af 1379a54e 44cf4d08 4bf9e023

// gives: 20a0dbe6 ebe2cec5 e824dd18 3ac04a6a 8b67bf39 7c2bd351 39759a23 190cc792
// gives: 5c71967c a1ff904a 44017bbf e02923d4 720e74f9 1a560711 81b226b2 b22c6e1e
// gives: 6834ebb1 5d184770 17ae21e0 3434db90 5b4534af 1379a54e 44cf4d08 4bf9e023
// gives: 18b4c61 ece9965e e2745003 44cf4d08 4bf9e023 18b4c61 ece9965e e2745003

// gives: 8b67bf39 3ac04a6a 39759a23 7c2bd351 5c71967c 190cc792 44017bbf a1ff904a
// gives: d528b25f feeeb8ff 6ae273ad adf06454 20a0dbe6 24674aad e824dd18 ebe2cec5
// gives: 5b4534af 3434db90 44cf4d08 1379a54e 18b4c61 4bf9e023 e2745003 ece9965e
// gives: 720e74f9 e02923d4 81b226b2 1a560711 6834ebb1 b22c6e1e 17ae21e0 5d184770

// gives: adf06454 24674aad adf06454 adf06454 24674aad feeeb8ff d528b25f adf06454
// gives: 8b67bf39 190cc792 8b67bf39 190cc792 7c2bd351 5c71967c 7c2bd351 5c71967c
// gives: 81b226b2 e02923d4 e02923d4 1a560711 e02923d4 1a560711 17ae21e0 720e74f9
// gives: 44cf4d08 44cf4d08 ece9965e 5b4534af 3434db90 44cf4d08 3434db90 4bf9e023

// gives: feeeb8ff d528b25f adf06454 feeeb8ff d528b25f adf06454 6ae273ad 24674aad
// gives: 3ac04a6a 8b67bf39 7c2bd351 3ac04a6a 8b67bf39 7c2bd351 39759a23 190cc792
// gives: e02923d4 720e74f9 1a560711 e02923d4 720e74f9 1a560711 81b226b2 b22c6e1e
// gives: 3434db90 5b4534af 1379a54e 3434db90 5b4534af 1379a54e 44cf4d08 4bf9e023

// gives: 20a0dbe6 ebe2cec5 e824dd18 3ac04a6a 8b67bf39 7c2bd351 39759a23 190cc792
// gives: 5c71967c a1ff904a 44017bbf 39759a23 190cc792 5c71967c a1ff904a 44017bbf
// gives: 6834ebb1 5d184770 17ae21e0 3434db90 5b4534af 1379a54e 44cf4d08 4bf9e023
// gives: 18b4c61 ece9965e e2745003 44cf4d08 4bf9e023 18b4c61 ece9965e e2745003

// gives: feeeb8ff d528b25f adf06454 6ae273ad 24674aad 20a0dbe6 ebe2cec5 e824dd18
// gives: d528b25f feeeb8ff 6ae273ad adf06454 20a0dbe6 24674aad e824dd18 ebe2cec5
// gives: e02923d4 720e74f9 1a560711 81b226b2 b22c6e1e 6834ebb1 5d184770 17ae21e0
// gives: 720e74f9 e02923d4 81b226b2 1a560711 6834ebb1 b22c6e1e 17ae21e0 5d184770

// gives: 0 0 0 0 feeeb8ff d528b25f adf06454 6ae273ad
// gives: 24674aad 20a0dbe6 ebe2cec5 e824dd18 3ac04a6a 8b67bf39 7c2bd351 39759a23
// gives: 190cc792 5c71967c a1ff904a 44017bbf e02923d4 720e74f9 1a560711 81b226b2
// gives: b22c6e1e 6834ebb1 5d184770 17ae21e0 3434db90 5b4534af 1379a54e 44cf4d08
