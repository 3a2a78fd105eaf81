kernel void pass(global int *to, global const int *from) {
    int i = get_global_id(0);
    int value = from[i];
    to[i] = value;
}

kernel void shift(global int *to, global const int *from) {
    int i = get_global_id(0);
    int next = from[i + 1];
    to[i] = next;
}
