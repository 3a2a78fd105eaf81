// What programs do on purpose is no overrun.
#include "check.h"

typedef struct { int a[4]; int b[4]; } Block;
typedef struct { int count; int items[2]; } List;
typedef struct { int kind; List list; } Message;
typedef struct { int first[1]; int second; } Marked;
typedef union { uchar bytes[4]; struct { short low[2], high[2]; }; } Word;
typedef struct { int cells[2][2]; int after; } Grid;

kernel void test(global List *list, global Message *message, global int *zero) {
  Block s = {{1, 2, 3, 4}, {5, 6, 7, 8}};
  int four = 4 + *zero, sum = 0;
  for (int *p = s.a; p != &s.a[four]; p++) sum += *p;
  CHECK_EQ(sum, 10);
  CHECK_EQ((&s.a[four])[-1] + *(s.a + four - 1) + (s.a + 5)[-2], 12);
  CHECK_EQ(((int *)&s)[four] + (&s.a)[1][1] + vload2(2, s.a).y, 17);
  list->items[four] = list[0].items[9] + message->list.items[four];
  Marked marked = {{1}, 2};
  CHECK_EQ(marked.first[four / 4], 2);
  Word word = {.high = {7}};
  CHECK_EQ(word.bytes[four] + word.low[2], 14);
  Grid grid = {{{1, 2}, {3, 4}}};
  int tile[2][4] = {{0}, {9}};
  CHECK_EQ(grid.cells[0][3] + tile[0][four], 13);
  CHECK(grid.cells[2] == &grid.after);
}
