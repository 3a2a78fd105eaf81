// global: 8
// local: 4
// checks: data-race
kernel void test(global int *found, global int2 *pair) {
  *found = 1;
  *pair = (int2)(1, get_global_id(0) == 7); // fault: data-race work-item (7,0,0)
}
