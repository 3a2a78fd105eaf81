// Marsaglia's xorshift generator, with a state of its own in each work-item.

uint seed_for(uint photon) {
    uint state = (photon + 1) * 2654435761u;
    return (state ^ state >> 15) | 1;
}

uint next_bits(uint *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

// In (0, 1], so that its logarithm is finite.
float uniform(uint *state) {
    return ((next_bits(state) >> 8) + 1) * 0x1p-24f;
}
