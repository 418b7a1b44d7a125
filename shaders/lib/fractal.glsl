// What an octave adds to a fractal sum, before its weight.

// In the order of the choices of noise.fractal.
const int NS_FBM = 0, NS_BILLOW = 1, NS_RIDGED = 2;

// Takes and gives a slope in the plane (xy) and a value (z).
vec3 ns_octave(int fractal, vec3 noise) {
    if (fractal != NS_FBM)
        noise = vec3(noise.xy * (noise.z < 0.0 ? -2.0 : 2.0), 2.0 * abs(noise.z) - 1.0);
    return fractal == NS_RIDGED ? -noise : noise;
}
