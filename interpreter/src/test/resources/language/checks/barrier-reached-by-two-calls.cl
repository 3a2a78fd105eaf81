// global: 4
// local: 4
void wait(void) {
  barrier(CLK_LOCAL_MEM_FENCE); // fault: barrier-divergence (1,0,0) came to it by another call
}

kernel void test(void) {
  if (get_local_id(0) == 0)
    wait();
  else
    wait();
}
