// Reads the occlusion horizon of src/view/horizon.h, which only llvmpipe has.

struct Horizon {
    vec2 ahead;
    float left, per_column, nearest, per_depth, margin;
    float rim; // counted from the eye
};

uniform Horizon u_horizon;
uniform bool u_has_horizon;

// Of a box, whose center counts from the eye.
bool horizon_hides(vec3 center, vec3 half_size) {
    Horizon h = u_horizon;
    vec4 x = center.x + half_size.x * vec4(-1.0, 1.0, -1.0, 1.0), z = center.z + half_size.z * vec4(-1.0, -1.0, 1.0, 1.0);
    vec4 depths = x * h.ahead.x + z * h.ahead.y, bearings = (z * h.ahead.x - x * h.ahead.y) / depths;
    float near = min(min(depths.x, depths.y), min(depths.z, depths.w)), far = max(max(depths.x, depths.y), max(depths.z, depths.w));
    if (near <= 1e-3)
        return false;
    float low = center.y - half_size.y, high = center.y + half_size.y;
    float bottom = min(low / near, low / far), top = max(high / near, high / far);
    vec2 span = vec2(min(min(bearings.x, bearings.y), min(bearings.z, bearings.w)) - h.margin,
                     max(max(bearings.x, bearings.y), max(bearings.z, bearings.w)) + h.margin);
    ivec2 columns = ivec2(clamp((span - h.left) * h.per_column, 0.0, float(HORIZON_COLUMNS - 1)));
    int layer = low <= h.rim ? 0 : int(min(sqrt(max((near - h.nearest) * h.per_depth, 0.0)), float(HORIZON_LAYERS - 1)));
    int floors = layer * HORIZON_COLUMNS, ceilings = floors + HORIZON_LAYERS * HORIZON_COLUMNS;
    for (int column = columns.x; column <= columns.y; column++)
        if (max(slopes[floors + column], bottom) - h.margin <= min(-slopes[ceilings + column], top) + h.margin)
            return false;
    return true;
}
