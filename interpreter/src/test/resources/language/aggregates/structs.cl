#include "check.h"

typedef struct { char tag; float2 at; short history[3]; } Particle;
typedef struct { Particle first, second; } Pair;

Particle moved(Particle p, float dx) {
  p.at.x += dx;
  p.history[2]++;
  return p;
}

Pair swapped(Pair pair) { return (Pair){pair.second, pair.first}; }

float distance_between(Particle a, Particle b) { return b.at.x - a.at.x; }

kernel void test(global Particle *memory) {
  Particle p = {'a', (float2)(1, 2), {3, 4, 5}};
  Particle q = moved(p, 10);
  CHECK_EQ(p.at.x, 1);
  CHECK_EQ(q.at.x, 11);
  CHECK_EQ(moved(moved(p, 1), 1).history[2], 7);
  CHECK_EQ(distance_between(moved(p, 1), moved(p, 4)), 3);
  Pair pair = {p, q};
  pair = swapped(pair);
  CHECK_EQ(pair.first.at.x - pair.second.at.x, 10);
  pair = (Pair){pair.second, pair.first};
  CHECK_EQ(pair.first.at.x - pair.second.at.x, -10);
  memory[1] = memory[2] = p.tag ? q : p;
  CHECK_EQ(memory[1].history[2] + (memory + 2)->history[0], 9);
  CHECK_EQ(sizeof(Particle), 24);
}
