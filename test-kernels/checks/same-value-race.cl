// Every work-item that finds the key sets the flag, with no atomic.
kernel void contains(global const int *values, int key, global int *found) {
  if (values[get_global_id(0)] == key)
    *found = 1;
}
