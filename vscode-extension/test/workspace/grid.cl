typedef struct {
    int weights[4];
} Filter;

#define TWICE(n) (2 * (n))

kernel void grid(global float *out, global const Filter *filter, write_only image2d_t image) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    int i = at.x % 4;
    int sum = filter->weights[i] + TWICE(at.y);
    out[at.y * 8 + at.x] = sum;
    write_imagef(image, at, (float4)(at.x, at.y, 0, 1));
    if (at.x < 6) {
        sum = 0;
    }
}
