typedef struct { float3 centre; float radius; } Ball;
typedef struct { char tag; struct { short n; int m; } inner; } Tagged;
typedef struct { int x, y; } Point;

kernel void test(global Ball *balls, global Tagged *tagged, global Point *points) {
  balls[128].radius = 1; // fault: out-of-bounds each 'Ball' takes 32 bytes, with padding at bytes 12..15 ('centre' is a float3, which takes the room of four), bytes 20..31 (after 'radius')
  tagged[400].tag = 1; // fault: out-of-bounds each 'Tagged' takes 12 bytes, with padding at bytes 1..3 (after 'tag'), bytes 6..7 (after 'inner.n')
  points[512].x = 1; // fault: out-of-bounds each 'Point' takes 8 bytes, with no padding
}
