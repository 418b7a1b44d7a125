// A color gradient, one stop at a time: start with the first stop's color, and pass it through each
// later stop in turn. There is no search, so neighboring pixels never take different branches.

// `ramp` is the position of the stop before, and one over the distance from there to this stop.
vec3 ns_gradient_stop(vec3 color, float position, vec3 stop_color, vec2 ramp) {
    return mix(color, stop_color, clamp((position - ramp.x) * ramp.y, 0.0, 1.0));
}
