// Inputs that no compiler can fold, since the work-item's id chooses them.
#define ID ((uint)get_global_id(0))
#define TEST kernel void test(global uint *out)
// Work-item i writes its n-th result to word 32 * n + i.
#define PUT(n, value) out[(n) * get_global_size(0) + ID] = (value)
#define PUT64(n, value) PUT(n, (uint)(value)), PUT(n + 1, (uint)((ulong)(value) >> 32))

constant uint INTEGERS[32] = {
    0, 1, 2, 7, 8, 31, 32, 33, 63, 64, 255, 256, 0x7fff, 0x8000, 0xffff, 0x7fffff,
    0x800000, 0xffffff, 0x1000000, 24000000, 0x12345678, 0x7fffffff, 0x80000000, 0x80000001,
    0x9abcdef0, 0xff000000, 0xff7fffff, 0xff800000, 0xffffff00, 0xfffffff9, 0xfffffffe, 0xffffffff};
constant float FLOATS[32] = {
    0.0f, -0.0f, 0.5f, -0.5f, -1.0f, -1.5f, 127.9f, 128.0f, -129.0f, 255.5f, 256.0f, 300.0f,
    32768.0f, -32769.0f, 65536.0f, 70000.0f, 2147483520.0f, 2147483648.0f, -2147483648.0f, 3e9f,
    -3e9f, 4294967296.0f, 5e9f, 1e19f, -1e19f, 2e19f, 1e30f, -1e30f, 1e-40f, 1 / 0.0f, -1 / 0.0f,
    0 / 0.0f};

uint edge(uint turn) { return INTEGERS[(ID + turn) % 32]; }
float edge_float(uint turn) { return FLOATS[(ID + turn) % 32]; }

uint noise(uint stream) {
  uint x = (ID + 1) * 0x9e3779b9u + stream * 0x85ebca6bu;
  x = (x ^ x >> 15) * 0x2c1b3c6du;
  x = (x ^ x >> 12) * 0x297a2d39u;
  return x ^ x >> 15;
}
ulong noise64(uint stream) { return upsample(noise(stream), noise(stream + 100)); }
// From 1 to 2, with all bits in use.
float real(uint stream) { return as_float(0x3f800000 | noise(stream) >> 9); }
double real64(uint stream) { return as_double(0x3ff0000000000000 | noise64(stream) >> 12); }
