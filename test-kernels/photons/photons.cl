// Monte Carlo transport of light through a slab of tissue. Each work-item follows one photon.

#include "random.h"

typedef enum { REFLECTED, ABSORBED, TRANSMITTED } Fate;

typedef struct {
    float thickness;  // cm
    float absorption; // per cm
    float scattering; // per cm
    float anisotropy; // The mean cosine of a scattering angle.
} Slab;

typedef struct {
    float3 position;
    float3 direction;
} Photon;

// The Henyey-Greenstein phase function.
float scattering_cosine(float g, uint *state) {
    float u = uniform(state);
    if (g == 0.0f) {
        return 2.0f * u - 1.0f;
    }
    float ratio = (1.0f - g * g) / (1.0f - g + 2.0f * g * u);
    return clamp((1.0f + g * g - ratio * ratio) / (2.0f * g), -1.0f, 1.0f);
}

void scatter(Photon *photon, float anisotropy, uint *state) {
    float cosine = scattering_cosine(anisotropy, state);
    float sine = sqrt(1.0f - cosine * cosine);
    float azimuth = 2.0f * M_PI_F * uniform(state);
    float3 ahead = photon->direction;
    float3 other = fabs(ahead.z) < 0.9f ? (float3)(0, 0, 1) : (float3)(1, 0, 0);
    float3 left = normalize(cross(ahead, other));
    float3 up = cross(ahead, left);
    photon->direction = cosine * ahead + sine * (cos(azimuth) * left + sin(azimuth) * up);
}

Fate follow(Photon *photon, Slab slab, uint *state) {
    float extinction = slab.absorption + slab.scattering;
    for (;;) {
        photon->position -= photon->direction * log(uniform(state)) / extinction;
        if (photon->position.z < 0.0f) {
            return REFLECTED;
        }
        if (photon->position.z > slab.thickness) {
            return TRANSMITTED;
        }
        if (uniform(state) * extinction <= slab.absorption) {
            return ABSORBED;
        }
        scatter(photon, slab.anisotropy, state);
    }
}

kernel void transport(Slab slab, global uint *fates, global float3 *ends) {
    uint id = get_global_id(0);
    uint state = seed_for(id);
    Photon photon = {.direction = (float3)(0, 0, 1)};
    Fate fate = follow(&photon, slab, &state);
    ends[id] = photon.position;
    atomic_inc(&fates[fate]);
}
