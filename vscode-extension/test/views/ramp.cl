kernel void ramp(global int *out, global const int *unused) {
    int i = get_global_id(0);
    int value = 100010251 + i;
    out[i] = value;
}
