// Eight kernels, each leaning on a different part of an OpenCL implementation.
// A comment with an @ marks a line for a breakpoint: the hottest, or the last that all work-items run.

// Streaming: two loads and a store for each work-item.
kernel void saxpy(global const float *x, global const float *y, global float *out, float a) {
  size_t i = get_global_id(0);
  out[i] = a * x[i] + y[i]; // @saxpy @saxpy_end
}

// Local tiles, with two barriers inside a loop.
#define TILE 16
kernel void sgemm(global const float *a, global const float *b, global float *c, int n) {
  local float tile_a[TILE][TILE];
  local float tile_b[TILE][TILE];
  int col = get_global_id(0), row = get_global_id(1);
  int x = get_local_id(0), y = get_local_id(1);
  float sum = 0.0f;
  for (int base = 0; base < n; base += TILE) {
    tile_a[y][x] = a[row * n + base + x];
    tile_b[y][x] = b[(base + y) * n + col];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++)
      sum += tile_a[y][k] * tile_b[k][x]; // @sgemm
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + col] = sum; // @sgemm_end
}

// Mostly barriers, with little work between them.
kernel void reduce(global const uint *in, global uint *sums, local uint *scratch) {
  uint lid = get_local_id(0);
  scratch[lid] = in[get_global_id(0)];
  for (uint half_size = get_local_size(0) / 2; half_size > 0; half_size /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < half_size)
      scratch[lid] += scratch[lid + half_size]; // @reduce
  }
  if (lid == 0) // @reduce_end
    sums[get_group_id(0)] = scratch[0];
}

// Vector types, conversions and a small helper.
int4 pixel(global const uchar4 *image, int x, int y, int size) {
  return convert_int4(image[clamp(y, 0, size - 1) * size + clamp(x, 0, size - 1)]);
}

kernel void sobel(global const uchar4 *src, global uchar4 *dst, int size) {
  int x = get_global_id(0), y = get_global_id(1);
  int4 gx = 0, gy = 0;
  for (int d = -1; d <= 1; d++) {
    int weight = d == 0 ? 2 : 1;
    gx += weight * (pixel(src, x + 1, y + d, size) - pixel(src, x - 1, y + d, size));
    gy += weight * (pixel(src, x + d, y + 1, size) - pixel(src, x + d, y - 1, size)); // @sobel
  }
  dst[y * size + x] = convert_uchar4_sat((abs(gx) + abs(gy)) / 4); // @sobel_end
}

// A loop whose length differs between work-items.
kernel void mandelbrot(global int *steps, int size) {
  int x = get_global_id(0), y = get_global_id(1);
  float cr = 3.0f * x / size - 2.0f, ci = 3.0f * y / size - 1.5f;
  float zr = 0.0f, zi = 0.0f;
  int n = 0;
  while (n < 256 && zr * zr + zi * zi < 4.0f) {
    float next = zr * zr - zi * zi + cr;
    zi = 2.0f * zr * zi + ci;
    zr = next; // @mandelbrot
    n++;
  }
  steps[y * size + x] = n; // @mandelbrot_end
}

// Float vectors, swizzles and math built-ins in a long loop.
kernel void nbody(global const float4 *bodies, global float4 *pull, int count) {
  float3 here = bodies[get_global_id(0)].xyz;
  float3 sum = 0.0f;
  for (int j = 0; j < count; j++) {
    float4 other = bodies[j];
    float3 d = other.xyz - here;
    float inverse = rsqrt(dot(d, d) + 0.01f);
    sum += d * (other.w * inverse * inverse * inverse); // @nbody
  }
  pull[get_global_id(0)] = (float4)(sum, 0.0f); // @nbody_end
}

// Local and global atomics.
kernel void histogram(global const uint *in, global uint *bins) {
  local uint partial[256];
  uint lid = get_local_id(0);
  partial[lid] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint word = in[get_global_id(0)];
  for (int shift = 0; shift < 32; shift += 8)
    atomic_inc(&partial[(word >> shift) & 255]); // @histogram
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&bins[lid], partial[lid]); // @histogram_end
}

// Monte Carlo transport: nested helpers that take pointers to a private struct.
typedef struct {
  uint seed;
  float depth, direction, weight;
} Photon;

float draw(Photon *p) {
  p->seed = p->seed * 1664525u + 1013904223u;
  return ((p->seed >> 8) + 1) / 16777216.0f;
}

void scatter(Photon *p) {
  p->depth -= p->direction * log(draw(p));
  p->direction = 2.0f * draw(p) - 1.0f;
  p->weight *= 0.95f; // @photons
}

kernel void photons(global float *dose) {
  Photon p = {.seed = get_global_id(0) * 2654435761u, .direction = 1.0f, .weight = 1.0f};
  float sum = 0.0f;
  for (int step = 0; step < 32; step++) {
    scatter(&p);
    sum += p.weight * exp(-fabs(p.depth));
  }
  dose[get_global_id(0)] = sum; // @photons_end
}

// Next to no work: shows the cost of one launch and one read.
kernel void tick(global int *counter) { counter[0] += 1; }

// For simulation.c. Each step stores beside the spoiled cell, so that a search can skip none of them.
kernel void sow(global int *cells) {
  int id = get_global_id(0);
  cells[id] = id == 77 ? -1 : id;
}

kernel void grow(global int *cells) {
  int id = get_global_id(0);
  if (cells[id] >= 0) cells[id] += 1;
}

kernel void reap(global int *cells) {
  cells[get_global_id(0)] *= 2; // @reap
}
