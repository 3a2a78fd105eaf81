kernel void scale(global float *data, float factor) {
    size_t i = get_global_id(0);
    data[i] *= factor;
    if (i == 3) {
        printf("scaled item %d\n", (int)i);
    }
}
