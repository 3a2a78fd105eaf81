// checks: portability
// global: 4 1 65
// local: 4 1 65
kernel void test(local int *more) { // fault: portability the work-group has 260 work-items
}
