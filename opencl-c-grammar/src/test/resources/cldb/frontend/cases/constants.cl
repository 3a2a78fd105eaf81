#define IS(e) _Static_assert(e, #e)
#define TYPE(e, t) IS(__builtin_types_compatible_p(typeof(e), t))

IS(1 + 2 * 3 == 7 && 10 - 3 - 2 == 5 && (1 | 2 ^ 3 & 1) == 3 && 1 << 2 + 1 == 8);
IS((0 ? 1 : 0 ? 2 : 3) == 3 && !(0 && 1) && (2 || 0) == 1);
IS(-7 / 2 == -3 && -7 % 2 == -1 && -1 > 0u && -1L < 0u && -1u / 2 == INT_MAX);
IS(1 << 33 == 2 && 1L << 33 == 8589934592 && (char)1 << 8 == 256 && -8 >> 1 == -4);
IS((uchar)300 == 44 && (char)200 == -56 && (bool)256 && (bool)0.5f && (int)-2.9f == -2);
IS(010 == 8 && 0x1F == 31 && 0b101 == 5 && '\n' == 10 && '\377' == -1 && '\x41' == 'A');
IS((float)16777217 == 16777216.0f && (float)ULONG_MAX == 0x1p64f && (ulong)0x1p63 == 1UL << 63);
IS(0.1f != 0.1 && 0.1f + 0.2f == 0.3f && 1.0f / 0.0f == INFINITY && NAN != NAN);
IS((half)2049.0 == 2048 && (half)2049.0000001 == 2050 && (half)1e6f == INFINITY);
IS(M_PI_F == (float)M_PI && 1 + FLT_EPSILON > 1 && INT_MAX + 1 == INT_MIN);

TYPE(2147483647, int);
TYPE(2147483648, long);
TYPE(0x80000000, uint);
TYPE(1ULL, ulong);
TYPE(1.0, double);
TYPE(1.h + 1, half);
TYPE((uchar)1 + (ushort)1, int);
TYPE(1u + 1L, long);
TYPE(1UL + 1.f, float);
TYPE((char4)1 + (char)1, char4);
TYPE((double2)1 < 2.0, long2);
TYPE(!(uchar3)1, char3);
TYPE(((float3)1).hi, float2);
TYPE((float4)(1, 2, 3, 4).x, float);
TYPE((int4)1 ? 1.f : 2, float4);

TYPE(__builtin_shufflevector((int2)1, (int2)2, 0, 3, -1), int3);
IS(_Generic(1u, default: 0, int: 1, uint: 2) == 2 && _Generic(1L, int: 1, default: 3) == 3);

IS(sizeof(float3) == 16 && _Alignof(char3) == 4 && vec_step(int3) == 4 && vec_step(1.f) == 1);
IS(sizeof "a" "bc" == 4 && sizeof(int[2][3]) == 24 && sizeof(int *[3]) == 24 && sizeof(int(*)[3]) == 8);
IS(sizeof(int) * 2 == 8 && sizeof(char) - 1 == 0 && sizeof(unsigned long long int) == 8);

struct padded { char c; float4 v; short s[3]; };
typedef struct __attribute__((packed)) { char c; int i; } Before;
typedef struct { char c; int i; } __attribute__((packed, aligned(2))) After;
struct one { char c; int i __attribute__((packed)); char d __attribute__((aligned(8))); };
union both { char c[5]; __INT32_TYPE__ i; IS(1); };
struct tail { int n; struct { char a; short b; }; long rest[]; };
IS(sizeof(struct padded) == 48 && __builtin_offsetof(struct padded, s[2]) == 36);
IS(sizeof(Before) == 5 && sizeof(After) == 6 && sizeof(struct one) == 16 && sizeof(union both) == 8);
IS(sizeof(struct tail) == 8 && (size_t)&((struct tail *)0)->b == 6);

enum small { A, B = 5, C, D = C + 1 };
enum wide { E = 1, F = 1UL << 40, G };
enum __attribute__((packed)) tiny { H = -1, I = 127 };
IS(D == 7 && sizeof(enum small) == 4 && (enum small)-1 > 0 && sizeof(enum tiny) == 1);
IS(G == (1UL << 40) + 1 && sizeof(enum wide) == 8 && sizeof(E) == 4);

constant int count = 4;
constant int table[count] = {1, 2, count};
constant int *constant third = &table[2];
constant float4 colour = (float4)(1, 2, 3, count);
constant Before copy = (Before){1, 2};
IS(table[2] == 4 && *third == 4 && colour.w == 4 && copy.i == 2);
IS(third - table == 2 && &table[1] - &table[3] == -2);
IS(__builtin_constant_p(count) && __builtin_choose_expr(0, 1.f, 2) == 2 && as_int(~0u) == -1);

void folded(int n) {
  const int half_length = count / 2;
  int fixed[half_length];
  IS(sizeof fixed == 8 && !__builtin_constant_p(n));
}
