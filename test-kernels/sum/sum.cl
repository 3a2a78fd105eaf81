// Sums 64 numbers in each work-group. The last steps have no barrier, as much code for NVIDIA has.

kernel void sum(global const int *numbers, global int *totals) {
    local volatile int part[64];
    int i = get_local_id(0);
    part[i] = numbers[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int stride = 32; stride > 0; stride /= 2) {
        if (i < stride) part[i] += part[i + stride];
    }
    if (i == 0) totals[get_group_id(0)] = part[0];
}
