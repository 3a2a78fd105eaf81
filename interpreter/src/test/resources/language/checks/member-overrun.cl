// checks: uninitialized
#include "check.h"

typedef struct { int a[4]; int b; } Pair;
typedef struct { char tag; char name[3]; Pair pairs[2]; short grid[2][2]; long last; } Outer;
typedef struct { float v[3]; } Point;

kernel void test(global Outer *outer, global Point *points, global int *zero) {
  Pair s = {{1, 2, 3, 4}, 5};
  int four = 4 + *zero;
  int next = s.a[4]; // fault: out-of-bounds index 4 is outside a struct's array of 4 elements, and reaches s.b (bytes 16..19) of variable 's'
  CHECK_EQ(next, 5);
  s.a[four]++; // fault: out-of-bounds index 4
  CHECK_EQ(s.b, 6);
  outer->name[*zero - 1] = 1; // fault: out-of-bounds index -1 is outside a struct's array of 3 elements, and reaches outer[0].tag (byte 0) of argument 'outer'
  outer->pairs[1].a[(size_t)four] = 1; // fault: out-of-bounds index 4
  outer->pairs[four / 2].a[0] = 1; // fault: out-of-bounds index 2
  s = outer->pairs[2]; // fault: out-of-bounds index 2
  outer->grid[2][1] = 1; // fault: out-of-bounds index 2
  points[*zero].v[3] = 1; // fault: out-of-bounds points[1].v[0] (bytes 12..15) of argument 'points'
  s.a[four + 1] = 1; // fault: out-of-bounds is outside variable 's', which has 20 bytes
  int unset;
  s.a[unset] = 1; // fault: uninitialized forms an address
}
