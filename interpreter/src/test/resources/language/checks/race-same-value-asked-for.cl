// global: 2
// checks: same-value-race
kernel void test(global int *found) {
  *found = 1; // fault: same-value-race the write of the same value by work-item (0,0,0)
}
