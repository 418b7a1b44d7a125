// The fragment path: every pixel is a block of its own. See pass.comp for what a pass must define.

#include "relay.glsl"
#include <noisescape/integer.glsl>

#ifdef RELAY
flat in Settings v_settings;
#ifdef HAS_STEPS
flat in Steps v_steps;
#endif
#define SETTINGS v_settings
#define STEPS v_steps
#else
#define SETTINGS u_settings
#define STEPS u_steps
#endif

uniform ivec2 u_piece; // the target's corner within the whole picture

out vec4 f_color;

void main() {
    ivec2 inside = ns_int(floor(gl_FragCoord.xy)), pixel = inside + u_piece;
    f_color = shade(SETTINGS, share(SETTINGS, vec2(pixel)), pixel, vec2(0.0));
#ifdef HAS_STEPS
    f_color = run_steps(STEPS, f_color, pixel, inside);
#endif
}
