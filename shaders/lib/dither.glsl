// Noise to add before rounding to 8 bits: just under half a level either way, so that a color which is
// exactly a level stays that level.
//
// This is Martin Roberts's R2 sequence, in 32-bit fixed point. Neighbors get values far apart, so it is
// harder to see than white noise, and it compresses better.
float ns_dither(ivec2 pixel) {
    uint phase = uint(pixel.x) * 0xc13fa9a9u + uint(pixel.y) * 0x91e10da6u;
    return float(int(phase)) * (0.98 / 255.0 / 4294967296.0);
}
