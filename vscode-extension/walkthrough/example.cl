// Click in the margin to set a breakpoint, then click Debug above the kernel.

int escape_time(float2 c) {
    float2 z = 0.0f;
    int steps = 0;
    while (steps < 64 && dot(z, z) < 4.0f) {
        z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
        steps++;
    }
    return steps;
}

kernel void mandelbrot(global int *image) {
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    int2 size = (int2)(get_global_size(0), get_global_size(1));
    float2 c = 3.0f * convert_float2(pixel) / convert_float2(size) - (float2)(2.2f, 1.5f);
    int steps = escape_time(c);
    // Stop on the next line, run "cldb: Show Work-Item Map", and colour it by steps.
    image[pixel.y * size.x + pixel.x] = steps;
}
