// Cellular noise in the plane, after Worley (1996), whose points wander in time. These values are part of the
// preset format.
//
// Each square of the grid has one point. Of the 16 squares round a place, none leaves out a point that is nearer
// than NS_CELL_REACH, and every distance is cut off there. So no value jumps where the squares change.

#include <noisescape/hash.glsl>

// In the order of the choices of noise.cell.
const int NS_NEAREST = 0, NS_DIFFERENCE = 1, NS_BORDER = 2, NS_CELL_VALUE = 3;

const float NS_CELL_WANDER = 0.42, NS_CELL_REACH = 2.0 - NS_CELL_WANDER;
const float NS_CELL_PERIOD = 256.0; // of time, after which all points are back where they were

// The squares of a grid, counted from a far one.
struct ns_Grid {
    uint key;         // stands for the seed, and for the far square along the axes that do not repeat
    vec2 size, start; // the period, or zero; and the far square modulo that
    uvec2 clock;      // see ns_cell_clock()
};

// The phases of the points' swings along x and y. Times count in periods.
uvec2 ns_cell_clock(vec2 times) {
    return uvec2(fract(times) * 16777216.0) * uvec2(89u << 8, 67u << 8);
}

// What four columns, or rows, add to their squares' keys.
uvec4 ns_grid_keys(ns_Grid grid, int axis, vec4 squares) {
    float size = grid.size[axis];
    squares += grid.start[axis];
    return uvec4(ns_int(squares - size * floor((squares + 0.5) / max(size, 1.0)))) * NS_AXIS_KEYS[axis];
}

// From -1 to 1, along parabolas that stand in for a sine. A phase of 2^32 is one turn.
vec4 ns_swing(uvec4 phase) {
    vec4 turn = vec4(ivec4(phase)) / 2147483648.0;
    return turn * (4.0 - 4.0 * abs(turn));
}

// The points of four squares.
struct ns_CellRow {
    vec4 x, y; // from each to the place
    vec4 value;
    ivec4 rank; // the bits of the squared distance; the last four number the square, so that no two tie
};

ns_CellRow ns_cell_row(ns_Grid grid, uvec4 keys, vec2 inside, int row) {
    uvec4 bits = (keys ^ (keys >> 13)) * keys;
    vec4 x = inside.x - vec4(-1, 0, 1, 2) - NS_CELL_WANDER * ns_swing(bits + grid.clock.x);
    vec4 y = inside.y - float(row - 1) - NS_CELL_WANDER * ns_swing((bits << 8) + grid.clock.y);
    return ns_CellRow(x, y, vec4(ivec4(bits << 16)) / 2147483648.0,
                      (floatBitsToInt(x * x + y * y) & ~15) | (ivec4(0, 1, 2, 3) + 4 * row));
}

struct ns_Cells {
    ns_CellRow a, b, c, d;
};

ns_Cells ns_find_cells(ns_Grid grid, vec2 p) {
    vec2 square = floor(p - 0.5), inside = p - 0.5 - square;
    uvec4 across = grid.key + ns_grid_keys(grid, 0, square.x + vec4(-1, 0, 1, 2));
    uvec4 up = ns_grid_keys(grid, 1, square.y + vec4(-1, 0, 1, 2));
    return ns_Cells(ns_cell_row(grid, across + up.x, inside, 0), ns_cell_row(grid, across + up.y, inside, 1),
                    ns_cell_row(grid, across + up.z, inside, 2), ns_cell_row(grid, across + up.w, inside, 3));
}

struct ns_CellPoint {
    vec2 offset; // from it to the place
    float value;
    int rank;
};

ns_CellPoint ns_lesser_point(ns_CellPoint a, ns_CellPoint b) {
    bool is_first = a.rank < b.rank;
    return ns_CellPoint(is_first ? a.offset : b.offset, is_first ? a.value : b.value, min(a.rank, b.rank));
}

ns_CellPoint ns_least_point(ns_CellRow row) {
    return ns_lesser_point(ns_lesser_point(ns_CellPoint(vec2(row.x.x, row.y.x), row.value.x, row.rank.x),
                                           ns_CellPoint(vec2(row.x.y, row.y.y), row.value.y, row.rank.y)),
                           ns_lesser_point(ns_CellPoint(vec2(row.x.z, row.y.z), row.value.z, row.rank.z),
                                           ns_CellPoint(vec2(row.x.w, row.y.w), row.value.w, row.rank.w)));
}

ns_CellPoint ns_least_point(ns_CellRow a, ns_CellRow b, ns_CellRow c, ns_CellRow d) {
    return ns_lesser_point(ns_lesser_point(ns_least_point(a), ns_least_point(b)),
                           ns_lesser_point(ns_least_point(c), ns_least_point(d)));
}

// Ranks the nearest point as far away, and leaves the others their squares.
ivec4 ns_ranks_without(ns_CellRow row, ns_CellPoint nearest, vec4 squares) {
    return floatBitsToInt(mix(squares, vec4(9.0), equal(row.rank, ivec4(nearest.rank))));
}

ns_CellRow ns_other_points(ns_CellRow row, ns_CellPoint nearest) {
    row.rank = ns_ranks_without(row, nearest, intBitsToFloat(row.rank));
    return row;
}

// The lines halfway between the nearest point and the others, as points with their direction and distance.
ns_CellRow ns_borders(ns_CellRow row, ns_CellPoint nearest) {
    vec4 x = row.x - nearest.offset.x, y = row.y - nearest.offset.y;
    vec4 away = 0.5 * (x * (row.x + nearest.offset.x) + y * (row.y + nearest.offset.y));
    return ns_CellRow(x, y, row.value, ns_ranks_without(row, nearest, away * away / max(x * x + y * y, 1e-12)));
}

// Slope (xy) and distance (z).
vec3 ns_point_distance(ns_CellPoint point) {
    float away = sqrt(intBitsToFloat(point.rank));
    return away < NS_CELL_REACH ? vec3(point.offset / max(length(point.offset), 1e-12), away)
                                : vec3(0.0, 0.0, NS_CELL_REACH);
}

// Sums over points, each weighted by exp(-distance / smoothing), of their direction (xy) and of 1 (z); and the same
// times their value. Weights are 1 at the distance `least`, and end at the reach.
mat2x3 ns_weigh_points(ns_CellRow row, float least, float smoothing) {
    vec4 squared = max(intBitsToFloat(row.rank), 1e-12), inverse = inversesqrt(squared);
    vec4 share = max(NS_CELL_REACH - squared * inverse, 0.0) / max(NS_CELL_REACH - least, 1e-6);
    vec4 weight = min(share, 1.0) * exp(min(least - squared * inverse, 0.0) / smoothing);
    vec4 x = weight * inverse * row.x, y = weight * inverse * row.y;
    return mat2x3(dot(x, vec4(1.0)), dot(y, vec4(1.0)), dot(weight, vec4(1.0)), //
                  dot(x, row.value), dot(y, row.value), dot(weight, row.value));
}

mat2x3 ns_weigh_points(ns_Cells cells, float least, float smoothing) {
    return ns_weigh_points(cells.a, least, smoothing) + ns_weigh_points(cells.b, least, smoothing) +
           ns_weigh_points(cells.c, least, smoothing) + ns_weigh_points(cells.d, least, smoothing);
}

// The same as ns_point_distance() for a smooth minimum over all the points.
vec3 ns_smooth_distance(ns_Cells cells, vec3 least, float smoothing) {
    if (smoothing <= 0.0)
        return least;
    vec3 sums = ns_weigh_points(cells, least.z, smoothing)[0];
    sums.z = max(sums.z, 1.0);
    return vec3(sums.xy / sums.z, least.z - smoothing * log(sums.z));
}

// Slope (xy) and value (z, within -1 to 1), for a constant `kind`. Smoothing is in units of the grid, and rounds all
// kinds but the border; the slope is then a close estimate. Costs three to five times as much as simplex noise.
vec3 ns_cellular(int kind, ns_Grid grid, vec2 p, float smoothing) {
    ns_Cells cells = ns_find_cells(grid, p);
    ns_CellPoint nearest = ns_least_point(cells.a, cells.b, cells.c, cells.d);
    vec3 first = ns_point_distance(nearest), away;
    if (kind == NS_CELL_VALUE) {
        if (smoothing <= 0.0)
            return vec3(0.0, 0.0, nearest.value);
        smoothing = max(smoothing, 1e-4);
        mat2x3 sums = ns_weigh_points(cells, first.z, smoothing);
        float value = sums[1].z / sums[0].z;
        return vec3((value * sums[0].xy - sums[1].xy) / (smoothing * sums[0].z), value);
    } else if (kind == NS_NEAREST) {
        away = ns_smooth_distance(cells, first, smoothing);
    } else if (kind == NS_DIFFERENCE) {
        cells = ns_Cells(ns_other_points(cells.a, nearest), ns_other_points(cells.b, nearest),
                         ns_other_points(cells.c, nearest), ns_other_points(cells.d, nearest));
        vec3 second = ns_point_distance(ns_least_point(cells.a, cells.b, cells.c, cells.d));
        away = ns_smooth_distance(cells, second, smoothing) - first;
        away.z += smoothing * log(2.0); // so that it is zero where three cells meet, and higher along the edges
    } else {
        away = 2.0 * ns_point_distance(ns_least_point(ns_borders(cells.a, nearest), ns_borders(cells.b, nearest),
                                                      ns_borders(cells.c, nearest), ns_borders(cells.d, nearest)));
        away = away.z < NS_CELL_REACH - first.z ? away : vec3(0.0, 0.0, NS_CELL_REACH) - first;
    }
    return vec3(away.z > 0.0 && away.z < 1.0 ? 2.0 * away.xy : vec2(0.0), 2.0 * clamp(away.z, 0.0, 1.0) - 1.0);
}

// For your own shaders: a grid that does not repeat, at a time. Each seed gives other points.
ns_Grid ns_grid(float time, int seed) {
    return ns_Grid(uint(seed + 1) * 0x9e3779b9u, vec2(0.0), vec2(0.0), ns_cell_clock(vec2(time / NS_CELL_PERIOD)));
}
