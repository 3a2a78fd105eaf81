#define SAME(x) x

int *slips(int n, int *p) {
  if (n = 0) n++; // warning: this condition assigns
  n == 1; // warning: this comparison is not used
  if (n > 0); // warning: the whole body
  float4 v = (1, 2, 3, 4); // warning: the comma after this value discards it
  int pair[2];
  if (n) return pair + 1; // warning: points to 'pair', which ends with the function
  return &n; // warning: points to 'n'
}

int *meant(int n, int *p) {
  while ((n = *p++)) n = ({ n == 1; });
  SAME(if (n = 0); n == 1;)
  n == 1 && (n = 2);
  return &p[1];
}
