kernel void huge(global uchar *out) {
    int x = get_global_id(0);
    int y = get_global_id(1);
    float slope = (x - 3000.0f) / hypot(x - 3000.0f, y - 1000.0f);
    out[y * 4096 + x] = slope > 0;
}
