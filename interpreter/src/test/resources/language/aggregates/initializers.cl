#include "check.h"

typedef struct { int id; char name[6]; float2 at; } Entry;

kernel void test() {
  for (int round = 0; round < 2; round++) {
    int sparse[40] = {[2] = 5, 6, [30] = round};
    CHECK_EQ((int4)(sparse[0], sparse[3], sparse[30], sparse[39]), (int4)(0, 6, round, 0));
    sparse[0] = sparse[39] = 1;
  }
  int grid[2][3] = {1, 2, 3, 4};
  CHECK_EQ(grid[1][0] + grid[1][2], 4);
  Entry entries[] = {{1, "one"}, [2] = {.at = (float2)(1, 2), .id = 3}};
  CHECK_EQ(sizeof entries / sizeof *entries, 3);
  CHECK_EQ((char2)(entries[0].name[2], entries[0].name[5]), (char2)('e', 0));
  CHECK_EQ(entries[2].at.y + entries[1].id, 2);
  char text[] = "abc";
  CHECK_EQ(sizeof text, 4);
  int *literal = (int[]){7, 8, 9};
  literal[1]++;
  CHECK_EQ(literal[1], 9);
  int braced = {4};
  float4 lanes = {1, 2, 3, braced};
  CHECK_EQ(lanes.w, 4);
  int table[20] = {0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225, 256, braced};
  CHECK_EQ(table[braced * 4] + table[17] + table[19], 260);
}
