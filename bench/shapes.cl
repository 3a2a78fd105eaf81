// Kernels shaped like real applications', for `bench/run shapes`. Each has N work-items, in groups of 128.
// `in` holds 32 N random floats below 1, and `out` as many zeros. Images have 256 x 256 pixels.
#define N 65536u

void neighbours(uint cell, uint *near) {
  for (int i = 0; i < 19; i++) near[i] = (cell + (i % 3 - 1) + (i / 3 % 3 - 1) * 32 + (i / 9 - 1) * 1024) % N;
}
void gather(float *f, const uint *near, global const float *in) {
  for (int i = 0; i < 19; i++) f[i] = in[i * N + near[i]];
}
float weight(int i) {
  const float weights[19] = {6, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  return weights[i] / 30;
}
// Lattice Boltzmann: private arrays handed to helpers.
kernel void lattice(global const float *in, global float *out) {
  uint cell = get_global_id(0), near[19];
  float f[19], density = 0;
  neighbours(cell, near);
  gather(f, near, in);
  for (int i = 0; i < 19; i++) density += f[i];
  for (int i = 0; i < 19; i++) out[i * N + cell] = fma(0.6f, weight(i) * density - f[i], f[i]);
}

// Finance: transcendental functions.
kernel void options(global const float *in, global float *out) {
  uint id = get_global_id(0);
  float price = 0;
  for (int i = 0; i < 8; i++) {
    float spot = 50 + 50 * in[i * N + id], years = 0.5f + in[(i + 8) * N + id];
    float d = (log(spot / 70) + 0.05f * years) / (0.3f * sqrt(years));
    price += spot * (1 + erf(d)) / 2 + exp(-0.02f * years) * (2 + sin(d));
  }
  out[id] = price;
}

// Hashing: a long chain of integer operations over a private array.
kernel void hashing(global const uint *in, global float *out) {
  uint id = get_global_id(0), w[16], a = id, b = 0x9e3779b9u;
  for (int i = 0; i < 16; i++) w[i] = in[i * N + id];
  for (int round = 0; round < 128; round++) {
    uint x = w[(round + 1) & 15], y = w[(round + 14) & 15];
    w[round & 15] += (rotate(x, 25u) ^ x >> 3) + (rotate(y, 15u) ^ y >> 10);
    uint next = rotate(a, 5u) + bitselect(a, b, x) + w[round & 15];
    b = a;
    a = next;
  }
  out[id] = a >> 8;
}

// Photographs: float4 arithmetic on clamped neighbours.
kernel void denoise(global const float4 *in, global float4 *out) {
  int x = get_global_id(0) % 256, y = get_global_id(0) / 256;
  float4 centre = in[y * 256 + x], sum = 0;
  float total = 0;
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++) {
      float4 other = in[clamp(y + dy, 0, 255) * 256 + clamp(x + dx, 0, 255)];
      float share = 1 / (0.1f + dot(other - centre, other - centre));
      sum += share * other;
      total += share;
    }
  out[y * 256 + x] = sum / total;
}

// A fluid solver that streams in place, with sizes that only the launch knows.
kernel void streaming(global const float *in, global float *out) {
  uint cell = get_global_id(0), cells = get_global_size(0), x = cell % 256, y = cell / 256;
  uint east = (x + 1) % 256, west = (x + 255) % 256, north = (y + 1) % 256 * 256;
  uint near[4] = {east + y * 256, x + north, east + north, west + north};
  float f[9], density = f[0] = out[cell];
  for (int i = 1; i < 9; i += 2) {
    f[i] = out[(ulong)i * cells + cell];
    f[i + 1] = out[(ulong)(i + 1) * cells + near[i / 2]];
    density += f[i] + f[i + 1];
  }
  float source = in[cell] + density / 64;
  out[cell] = source;
  for (int i = 1; i < 9; i += 2) {
    out[(ulong)(i + 1) * cells + near[i / 2]] = 0.1f * f[i] + source;
    out[(ulong)i * cells + cell] = 0.1f * f[i + 1] + source;
  }
}

// Doubles: an orbit, integrated in small steps.
kernel void orbit(global const float *in, global float *out) {
  size_t id = get_global_id(0);
  double2 place = (double2)(1 + in[id], 0), speed = (double2)(0, 0.6 + 0.2 * in[N + id]);
  for (int step = 0; step < 24; step++) {
    double square = dot(place, place);
    speed -= place * (0.01 / (square * sqrt(square)));
    place += 0.01 * speed;
  }
  out[id] = place.x + exp(place.y);
}

// Halves: a small dense layer with its weights in 16 bits.
kernel void layer(global const float *in, global float *out) {
  size_t id = get_global_id(0);
  global half *stored = (global half *)(out + N);
  for (int i = 0; i < 16; i++) vstore_half(in[i * N + id], i * N + id, stored);
  float sum = 0;
  for (int unit = 0; unit < 8; unit++) {
    float input = 0;
    for (int i = 0; i < 16; i++) input += (in[unit * 16 + i] - 0.4f) * vload_half(i * N + id, stored);
    sum += fmax(input, 0);
  }
  out[id] = sum;
}

// Structs: rays against spheres, with early exits.
typedef struct {
  float x, y, z, radius, shade;
} Sphere;
typedef struct {
  float3 from, along;
} Ray;

float hit(const Ray *ray, Sphere sphere) {
  float3 to = (float3)(sphere.x, sphere.y, sphere.z + 2) - ray->from;
  float nearest = dot(to, ray->along), room = 0.02f * sphere.radius - dot(to, to) + nearest * nearest;
  if (room < 0) return INFINITY;
  return nearest - sqrt(room);
}
kernel void rays(global const Sphere *in, global float *out) {
  int id = get_global_id(0), found = -1;
  Ray ray = {(float3)(0.5f, 0.5f, 0), normalize((float3)(id % 256 - 128, id / 256 - 128, 512))};
  float depth = INFINITY;
  for (int i = 0; i < 48; i++) {
    float distance = hit(&ray, in[i]);
    if (distance < depth) depth = distance, found = i;
  }
  out[id] = found < 0 ? 0.1f : in[found].shade / depth;
}

// Barriers: a bitonic sort in local memory.
kernel void sorting(global const float *in, global float *out) {
  local float keys[256];
  uint id = get_local_id(0), first = get_group_id(0) * 256;
  for (uint i = id; i < 256; i += get_local_size(0)) keys[i] = in[first + i];
  for (uint run = 2; run <= 256; run *= 2)
    for (uint gap = run / 2; gap > 0; gap /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      uint low = 2 * id - (id & (gap - 1));
      float a = keys[low], b = keys[low + gap];
      if (a > b == !(low & run)) keys[low] = b, keys[low + gap] = a;
    }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[first / 2 + id] = keys[id];
}

// Barriers and private arrays: a product of matrices, with a tile in registers.
kernel void tiles(global const float *in, global float *out) {
  local float left[8][32], right[8][64];
  int id = get_local_id(0), x = id % 16, y = id / 16, group = get_group_id(0);
  float sums[4][4] = {{0}};
  for (int base = 0; base < 32; base += 8) {
    for (int i = id; i < 256; i += 128) left[i / 32][i % 32] = in[(base + i / 32) * 1024 + group / 16 * 32 + i % 32];
    for (int i = id; i < 512; i += 128) right[i / 64][i % 64] = in[N + (base + i / 64) * 1024 + group % 16 * 64 + i % 64];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 8; k++)
      for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) sums[i][j] += left[k][y + 8 * i] * right[k][x + 16 * j];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) out[(group / 16 * 32 + y + 8 * i) * 1024 + group % 16 * 64 + x + 16 * j] = sums[i][j];
}

// A sparse matrix: rows of unequal length, and places that come from data.
kernel void sparse(global const float *in, global float *out) {
  int row = get_global_id(0), length = 4 + (int)(24 * in[row]);
  float sum = 0;
  for (int k = row * 28; k < row * 28 + length; k++) sum += in[N + k] * in[(int)(in[N + k] * N)];
  out[row] = sum;
}

// Angles and powers, as in geodesy and lighting.
kernel void angles(global const float *in, global float *out) {
  size_t id = get_global_id(0);
  float sum = 0;
  for (int i = 0; i < 4; i++) {
    float x = in[i * N + id], y = in[(i + 4) * N + id];
    sum += atan2(y, x - 0.5f) + acos(x * cos(y)) + pow(x, 2.2f) + fmod(7 * y, 0.3f);
  }
  out[id] = sum;
}

// Images: a rotation that samples floats linearly, and a blur of bytes.
kernel void warp_image(read_only image2d_t floats, global float4 *out) {
  const sampler_t linear = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  int id = get_global_id(0);
  float2 at = (float2)(id % 256 - 128, id / 256 - 128) / 256;
  float4 sum = 0;
  for (int i = 0; i < 8; i++) {
    at += 0.02f * (float2)(-at.y, at.x);
    sum += read_imagef(floats, linear, at + 0.5f);
  }
  out[id] = sum;
}
kernel void blur_image(read_only image2d_t bytes, write_only image2d_t blurred) {
  const sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  int2 at = (int2)(get_global_id(0) % 256, get_global_id(0) / 256);
  float4 sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) sum += read_imagef(bytes, linear, convert_float2(at) + 0.5f + 1.4f * (float2)(dx, dy));
  write_imagef(blurred, at, sum / 9);
}
kernel void edges_image(read_only image2d_t floats, write_only image2d_t edges) {
  const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  int2 at = (int2)(get_global_id(0) % 256, get_global_id(0) / 256);
  float4 sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) sum += (dx || dy ? -1 : 8) * read_imagef(floats, nearest, at + (int2)(dx, dy));
  write_imagef(edges, at, fabs(sum) / 8);
}
