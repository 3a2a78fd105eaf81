// Finds edges with the Sobel operator. Each work-group first copies its tile, with a border of one
// pixel, to local memory.

#define TILE 16

constant int WEIGHTS[3] = {1, 2, 1};

int2 gradient(local uchar tile[TILE + 2][TILE + 2], int2 centre) {
    int2 sum = 0;
    for (int i = -1; i <= 1; i++) {
        int weight = WEIGHTS[i + 1];
        sum.x += weight * (tile[centre.y + i][centre.x + 1] - tile[centre.y + i][centre.x - 1]);
        sum.y += weight * (tile[centre.y + 1][centre.x + i] - tile[centre.y - 1][centre.x + i]);
    }
    return sum;
}

__attribute__((reqd_work_group_size(TILE, TILE, 1)))
kernel void sobel(global const uchar *grey, global uchar *edges) {
    local uchar tile[TILE + 2][TILE + 2];
    int2 size = (int2)(get_global_size(0), get_global_size(1));
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    int2 inside = (int2)(get_local_id(0), get_local_id(1));
    int2 corner = pixel - inside - 1;

    for (int y = inside.y; y < TILE + 2; y += TILE) {
        for (int x = inside.x; x < TILE + 2; x += TILE) {
            int2 from = clamp(corner + (int2)(x, y), (int2)0, size - 1);
            tile[y][x] = grey[from.y * size.x + from.x];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    int2 slope = gradient(tile, inside + 1);
    edges[pixel.y * size.x + pixel.x] = convert_uchar_sat(length(convert_float2(slope)));
}
