// What an octave adds to a fractal sum.

// In the order of the choices of noise.fractal.
const int NS_FBM = 0, NS_BILLOW = 1, NS_RIDGED = 2;

// `noise` is the slope (xyz) and value (w) of an octave that is `frequency` times as fine as the first.
// The result's slope is in the first octave's units.
vec4 ns_octave(int fractal, vec4 noise, float frequency, float weight) {
    if (fractal != NS_FBM)
        noise = vec4(noise.xyz * (noise.w < 0.0 ? -2.0 : 2.0), 2.0 * abs(noise.w) - 1.0);
    if (fractal == NS_RIDGED)
        noise = -noise;
    return vec4(noise.xyz * (frequency * weight), noise.w * weight);
}
