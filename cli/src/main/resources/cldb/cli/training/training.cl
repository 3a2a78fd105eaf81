// What the AOT cache is trained on: a little of everything that ordinary kernels hold.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define GROUP 64
#define AT(x, y) ((y) * width + (x))
#if defined(__CLDB__) && GROUP > 1
#define SCALE 0.5f
#endif

typedef struct {
    float4 position;
    uint counts[2];
} Body;

enum Shade { DARK, LIGHT = 2 };

constant float WEIGHTS[3] = {0.25f, 0.5f, 0.25f};

static inline uint hash(uint *state) {
    *state = (*state ^ *state >> 15) * 0x2c1b3c6du + 1;
    return rotate(*state, 7u) | popcount(*state) << 1 & ~4u; // @stop
}

float shade(const Body *body, float t) {
    float3 ray = normalize(body->position.xyz + (float3)(1.0f, t, -2.0f));
    float light = fmax(dot(ray, cross(ray, ray.zxy)), 0.0f) + length(ray.xy);
    switch (body->counts[0] % 3) {
    case DARK:
        return sqrt(fabs(light)) * sin(t) + cos(t);
    case LIGHT:
        light = mix(exp(-light), log(light + 1.0f), SCALE);
        break;
    default:
        light = pow(light, 2.2f) + floor(t) + (float)(t / 3.0);
    }
    return clamp(mad(light, rsqrt(t + 1.0f), 0.1f), 0.0f, 1.0f);
}

kernel void train(global float *restrict out, global int *total, local float *tile, const int width) {
    local int arrived;
    size_t id = get_global_id(0);
    int lane = get_local_id(0);
    uint state = (uint)id;
    Body body = {(float4)(id, 1, 2, 3), {hash(&state), 0}};
    float sum = 0;
    arrived = 0;
    for (int i = 0; i < 24; ++i) {
        sum += WEIGHTS[i % 3] * shade(&body, i * SCALE);
        if (sum > 100.0f || isnan(sum)) {
            continue;
        }
    }
    tile[lane] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&arrived);
    int half_width = get_local_size(0) / 2;
    while (half_width > 0) {
        if (lane < half_width) {
            tile[lane] += tile[lane + half_width];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        half_width >>= 1;
    }
    uchar4 colour = convert_uchar4_sat(body.position * 255.0f);
    out[AT(lane, get_group_id(0))] = lane == 0 ? tile[0] : min((int)colour.y, as_int(sum));
    if (id == get_global_size(0) - 1) {
        printf("%d %f\n", atomic_add(total, arrived), vload4(0, out).x);
    }
}

// Can be shown to have no race and no unset value.
kernel void mirror(global float *data) {
    local float row[GROUP];
    int lane = get_local_id(0);
    float value;
    if (lane & 1) value = 1; else value = 2;
    row[lane] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) & 2) value = 0;
    data[get_global_id(0)] = row[GROUP - 1 - lane] * value;
}
