// checks: uninitialized
uint same(uint word) { return word; }

kernel void test(global int *out) {
  uchar4 v;
  v.y = 1;
  out[0] = as_uchar4(as_uint(v)).y;
  out[0] = as_char4(same(as_uint(as_float(v)))).y;
  out[0] = as_uchar4(as_uint(v)).x; // fault: uninitialized from 'v'
  out[0] = as_uchar4(as_uint(v) + 1).y; // fault: uninitialized from 'v'
  out[0] = as_uint(v); // fault: uninitialized from 'v'

  short4 s;
  s.z = -2;
  out[0] = as_short4(as_long(s)).z + as_uchar8(s).s5;
  out[0] = as_int2(s).y; // fault: uninitialized from 's'

  uint words[2];
  words[1] = as_uint(v);
  out[0] = words[1] >> 8 & 0xFF;
  out[0] = ((uchar *)words)[5];
  out[0] = ((char *)words)[6]; // fault: uninitialized from 'v'

  uint packed;
  packed = (packed & 0xFFFF0000) | 7;
  out[0] = (ushort)packed;
  out[0] = packed >> 16; // fault: uninitialized from 'packed'
  packed = (packed & 0xFFFF) | 3 << 16;
  out[0] = packed;
}
