kernel void ramp(global int *out, int base) {
    int i = get_global_id(0);
    out[i] = base + i * STEP;
    if (i == 0) {
        printf("the kernel speaks\n");
    }
}
