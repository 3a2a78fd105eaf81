kernel void pairs(global int *out, local int *shared) {
    int lane = get_local_id(0);
    shared[lane] = 100010251 + lane;
    out[lane] = shared[lane ^ 1];
}
