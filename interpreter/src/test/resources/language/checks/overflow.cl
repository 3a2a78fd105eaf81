// checks: overflow
kernel void test(global long *out) {
  int top = INT_MAX, bottom = INT_MIN, minus = -1;
  long wide = LONG_MAX;
  out[0] = top + 1; // fault: overflow 2147483647 + 1 does not fit in int
  out[1] = -bottom; // fault: overflow does not fit in int
  out[2] = bottom / minus; // fault: overflow -2147483648 / -1
  out[3] = wide * 2; // fault: overflow does not fit in long
  out[4] = minus - wide - 1; // fault: overflow does not fit in long
  out[5] = ((int2)(1, top) * 2).x; // fault: overflow 2147483647 * 2
  out[6] = (uint)top * 4 + (top + 1l) + (top << 4) + add_sat(top, 1) + hadd(top, top);
  short narrow = SHRT_MAX;
  narrow++;
  wide++; // fault: overflow 9223372036854775807 + 1
}
