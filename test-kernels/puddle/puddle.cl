// A puddle that spreads and dries. Each work-item is one cell of a square grid.

int cell(int x, int y) {
    int size = get_global_size(0);
    return clamp(y, 0, size - 1) * size + clamp(x, 0, size - 1);
}

// Water runs faster where it is deep.
float inflow(float here, float there) {
    float speed = sqrt((here + there) / 2);
    return 0.01f * speed * (there - here);
}

kernel void flow(global const float *depth, global float *next) {
    int x = get_global_id(0), y = get_global_id(1);
    float here = depth[cell(x, y)];
    float gain = inflow(here, depth[cell(x - 1, y)]) + inflow(here, depth[cell(x + 1, y)]);
    gain += inflow(here, depth[cell(x, y - 1)]) + inflow(here, depth[cell(x, y + 1)]);
    next[cell(x, y)] = here + gain;
}

kernel void evaporate(global const float *next, global float *depth, float rate) {
    int i = cell(get_global_id(0), get_global_id(1));
    depth[i] = next[i] - rate;
}
