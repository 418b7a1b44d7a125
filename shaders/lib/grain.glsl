// Film grain: value noise with one random number a cell, about zero, and with a deviation near 0.4.

#include "hash.glsl"

float ns_grain_value(uint key) {
    return float(int((key ^ (key >> 13)) * key));
}

// `place` counts in cells. Each `frame` has a grain of its own.
float ns_grain(vec2 place, uint frame) {
    vec2 cell = floor(place), share = place - cell;
    uint key = ns_key(ivec3(ns_int(cell), frame));
    uint above = key + NS_AXIS_KEYS.y;
    return mix(mix(ns_grain_value(key), ns_grain_value(key + NS_AXIS_KEYS.x), share.x),
               mix(ns_grain_value(above), ns_grain_value(above + NS_AXIS_KEYS.x), share.x), share.y) /
           2147483648.0;
}
