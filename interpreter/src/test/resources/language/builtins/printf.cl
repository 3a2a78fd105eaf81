// printf with scalars, vectors and strings, and with formats that do not fit.
#include "check.h"

// checks: data-race,uninitialized
// expect: -1 4294967295 ff 18446744073709551615 A 100%
// expect: [ 3.14] [1.000000e+10] [0.5] [0x1.8p+0] [nan]
// expect: 1.0,2.0,3.0 1.5,2.5 0x1,0xff -1,2 65535,2
// expect: [café] [  ab] [second]
// expect: %d 7 %v4f %y %d
// expect: [   1] [1.50  ] [2  ] [0.500000] %*d 4
kernel void test(global int *zero) {
  printf("%d %u %hhx %lu %c 100%%\n", -1, -1, -1, ULONG_MAX, 'A');
  printf("[%5.2f] [%e] [%g] [%a] [%f]\n", M_PI_F, 1e10, 0.5f, 1.5f, NAN);
  printf("%.1v3hlf %v2g %#v2hhx %v2ld %v2u\n", (float3)(1, 2, 3), (double2)(1.5, 2.5),
         (uchar2)(1, 255), (long2)(-1, 2), (short2)(-1, 2));
  CHECK_EQ(printf("[%s] [%4.2s] [%s]\n", "café", "abc", *zero ? "first" : "second"), 0);
  CHECK_EQ(printf("%d %d %v4f %y %d\n", 1.0f, 7, (float2)0), -1);
  CHECK_EQ(printf("[%*d] [%-*.*f] [%*d] [%.*f] %*d %d\n", 4, 1, 6, 2, 1.5f, -3, 2, -1, 0.5, 1.0, 4), -1);
}
