// Places each tree and picks its shape, by the rules of src/scenes/terrain/tree_choice.c.

layout(local_size_x = LANES) in;

const int SHAPE_UNSEEN = SHAPE_COUNT;

struct Settings {
    vec3 eye;
    mat4 to_clip; // from a position less the eye
    bool is_perspective;
    float unit_pixels; // that a world unit covers: at a distance of 1, or anywhere in a parallel view
    vec2 least_pixels; // of a tree with the near mesh, and with the middle one
    float card_pixels;
    vec3 middle; // of the set
    float reach;
    vec2 last, spacing; // the grid's last vertex, and the way from one to the next
};

uniform Settings u_settings;

#ifdef IS_ENDLESS
uniform float u_per_reach; // one over the distance at which the land ends

#include "../endless/clipmap.glsl"
#endif

#ifndef NS_NOT_LLVMPIPE
#include "horizon.glsl"
#endif

// False for one that is out of the set's reach.
bool place(inout Tree tree) {
    vec3 away = vec3(tree.x, tree.y, tree.z) - u_settings.middle;
#ifdef IS_ENDLESS
    float luck = 0.5 + 0.5 * tree.cosine, own = mix(FIRST_TO_GO, 1.0, luck * luck) * u_settings.reach;
    float grown = min((1.0 - length(away) / own) / GROWTH, 1.0);
    if (grown <= 0.0)
        return false;
    tree.size *= grown * (2.0 - grown);
    tree.y = relief_at(vec2(tree.x, tree.z) / u_settings.spacing + 0.5 * u_settings.last).height;
    return true;
#else
    return max(abs(away.x), abs(away.z)) < u_settings.reach;
#endif
}

// Of a box, whose center counts from the eye.
bool is_in_frustum(vec3 center, vec3 half_size) {
    mat3x4 m = mat3x4(u_settings.to_clip);
    mat3x4 sides = mat3x4(m[0].w + vec4(m[0].xy, -m[0].xy), m[1].w + vec4(m[1].xy, -m[1].xy), m[2].w + vec4(m[2].xy, -m[2].xy));
    vec4 inside = sides * center + mat3x4(abs(sides[0]), abs(sides[1]), abs(sides[2])) * half_size;
    return !u_settings.is_perspective || all(greaterThanEqual(inside, vec4(0.0)));
}

// A card is turned to the eye.
int choose_shape(inout Tree tree, bool is_camphor) {
    vec3 foot = vec3(tree.x, tree.y, tree.z) - u_settings.eye;
    vec3 half_size = CROWN_REACH * tree.size * vec3(1.0, 1.5, 1.0), center = foot + vec3(0.0, 0.5 * half_size.x, 0.0);
    if (!is_in_frustum(center, half_size))
        return SHAPE_UNSEEN;
#ifndef NS_NOT_LLVMPIPE
    if (u_has_horizon && horizon_hides(center, half_size))
        return SHAPE_UNSEEN;
#endif
    float distance = u_settings.is_perspective ? max(length(max(abs(center) - half_size, 0.0)), 1e-6) : 1.0;
    float pixels = tree.size * u_settings.unit_pixels / distance, level = length(foot.xz);
    int far = pixels <= u_settings.least_pixels.y ? 1 : 0;
    if (pixels < u_settings.card_pixels && abs(foot.y + 0.5 * tree.size) < CARD_SLOPE * level) {
        tree.cosine = -foot.z / level;
        tree.sine = -foot.x / level;
        return SHAPE_CARD + far;
    }
    bool is_closed = is_camphor && u_settings.is_perspective && foot.y + tree.size < 0.0;
    return pixels > u_settings.least_pixels.x ? 0 : (is_closed ? SHAPE_CLOSED : 1) + far;
}

// A tally counts up to eight shapes, in 16 bits each.
uvec4 tally_of_one(int shape) {
    return mix(uvec4(0u), uvec4(shape < 4 ? 1u : 0x10000u), equal(ivec4(shape & 3), ivec4(0, 1, 2, 3)));
}

int tally_count(uvec4 tally, int shape) {
    uvec2 pair = (shape & 2) == 0 ? tally.xy : tally.zw;
    return int(bitfieldExtract((shape & 1) == 0 ? pair.x : pair.y, shape < 4 ? 0 : 16, 16));
}

shared uvec4 tallies[LANES];

void main() {
    int number = int(gl_WorkGroupID.x), lane = int(gl_LocalInvocationID.x), slot = int(gl_GlobalInvocationID.x) * LANE_TREES;
    Batch batch = batches[number];
    bool is_camphor = number >= u_batch_starts[SPECIES_CAMPHOR] && number < u_batch_starts[SPECIES_CAMPHOR + 1];
    int end = is_in_frustum(batch.center.xyz - u_settings.eye, batch.half_size.xyz) ? min((lane + 1) * LANE_TREES, batch.count) : 0;
    int seen = 0;
    uvec4 tally = uvec4(0u);
    for (int i = lane * LANE_TREES; i < end; i++) {
        Tree tree = stored[batch.first + i];
        tree.x += batch.offset.x;
        tree.z += batch.offset.y;
        int shape = place(tree) ? choose_shape(tree, is_camphor) : SHAPE_UNSEEN;
        if (shape != SHAPE_UNSEEN) {
            placed[slot + seen] = tree;
            ranks[slot + seen++] = shape * BATCH_TREES + tally_count(tally, shape);
            tally += tally_of_one(shape);
        }
    }
    if (seen < LANE_TREES)
        ranks[slot + seen] = -1;
    tallies[lane] = tally;
    barrier();

    uvec4 before = uvec4(0u);
    for (int i = 0; i < lane; i++)
        before += tallies[i];
    for (int i = slot; i < slot + seen; i++)
        ranks[i] += tally_count(before, ranks[i] / BATCH_TREES);
    for (int shape = 0; lane == LANES - 1 && shape < SHAPE_COUNT; shape++)
        counts[count_index(shape, number)] = uint(tally_count(before + tally, shape));
}
