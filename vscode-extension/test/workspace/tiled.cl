// This kernel shares its name with the one in grid.cl.
kernel void grid(global int *out) {
    out[get_global_id(0)] = TILE;
}

kernel void tiled(void) {}
