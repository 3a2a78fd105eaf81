// checks: uninitialized
int twice(int n) { return n * 2; }

int forgets(int n) {
  if (n) return 1;
} // other: 'forgets()' has no value here

kernel void test(global int *out) {
  int unset; // other: 'unset' has no value here
  int derived = twice(unset + 1);
  if (derived > 0) // fault: uninitialized from 'unset' decides a branch
    out[0] = 1;
  out[unset & 3] = 1; // fault: uninitialized forms an address
  out[1] = derived; // fault: uninitialized is stored to argument 'out'
  out[2] = unset ? 1 : 2; // fault: uninitialized decides a branch
  out[3] = forgets(0); // fault: uninitialized from 'forgets()'
  atomic_add(out, unset); // fault: uninitialized is stored
  out[4] = select(7, unset, 0);
  unset = 1;
  out[5] = twice(unset);

  goto skip;
  int skipped = 1;
skip:
  out[6] = skipped; // fault: uninitialized from 'skipped'
  for (int i = 0; i < 2; i++) {
    int fresh;
    if (i == 0) fresh = 1;
    out[7] = fresh; // fault: uninitialized from 'fresh'
  }
}
