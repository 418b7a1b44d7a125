// The work, for a rival's noise, whose file comes before this one. Everything but the time is a constant and
// there is no dither, which is the rival's best case. The numbers are those of bench/kernels.c.

in vec2 v_texcoord;
out vec4 f_color;
uniform float u_time;

float rival(vec3 p) {
#if defined(CALLS_psrdnoise)
    vec3 slope;
    return psrdnoise(p, vec3(0.0), 0.0, slope);
#elif defined(CALLS_fnlGetNoise3D)
    fnl_state state = fnlCreateState(1);
    state.frequency = 1.0;
    return fnlGetNoise3D(state, p.x, p.y, p.z);
#elif defined(CALLS_snoise)
    return snoise(p);
#else
    return p.x + 0.001 * p.z; // the empty pass
#endif
}

void main() {
#if OCTAVES
    vec3 p = vec3(4.0 * v_texcoord, u_time);
    float sum = 0.0, amplitude = 0.5;
    for (int i = 0; i < OCTAVES; i++, p *= 2.0, amplitude *= 0.5)
        sum += amplitude * rival(p);
    f_color = vec4(sum);
#else
    vec3 color = vec3(rival(vec3(v_texcoord * vec2(3.0, 2.0), u_time)),
                      rival(vec3(v_texcoord * vec2(2.0, 4.0), 0.9 * u_time)),
                      rival(vec3(v_texcoord * vec2(5.0, 3.0), 1.1 * u_time)));
    f_color = vec4((0.5 * color + 0.5) * mat3(0.8, 0.2, 0.1, 0.1, 0.7, 0.3, 0.2, 0.1, 0.9), 1.0);
#endif
}
