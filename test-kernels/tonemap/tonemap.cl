// Maps a picture of high dynamic range to 8 bits a channel, by Reinhard's extended operator.

#ifndef GAMMA
#define GAMMA 2.2f
#endif

#define PIXEL(x, y) ((y) * width + (x))

typedef struct {
    float exposure;
    float white; // The least luminance that comes out as pure white.
} Camera;

float luminance(float3 colour) {
    return dot(colour, (float3)(0.2126f, 0.7152f, 0.0722f));
}

// Compresses the luminance and keeps the hue.
float3 compress(float3 colour, float white) {
    float before = luminance(colour);
    float after = before * (1.0f + before / (white * white)) / (1.0f + before);
    return colour * (after / before);
}

kernel void tonemap(global const float4 *scene, global uchar4 *picture, int width, Camera camera) {
    int x = get_global_id(0);
    int y = get_global_id(1);
    float3 colour = scene[PIXEL(x, y)].xyz * camera.exposure;
    float3 mapped = compress(colour, camera.white);
    // A little flare, as a lens has, lifts the blacks.
    float3 shown = pow(mapped + 0.02f, 1.0f / GAMMA);
    picture[PIXEL(x, y)] = (uchar4)(convert_uchar3_sat_rte(shown * 255.0f), 255);
}
