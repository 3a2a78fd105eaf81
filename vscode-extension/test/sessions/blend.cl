kernel void blend(global int *out, int gain) {
    int i = get_global_id(0);
    out[i] = i * gain;
    printf("blended %d\n", i);
}
