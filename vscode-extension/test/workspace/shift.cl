kernel void shift(global int *out, global const int *in) {
    int i = get_global_id(0);
    int next = in[i + 1];
    out[i] = next;
}
