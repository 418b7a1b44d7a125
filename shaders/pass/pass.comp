// The compute path: the picture is cut into square blocks, and the pixels of a block share the costly
// part of their work. The file of a pass comes before this one, and defines:
//
//   struct Settings       its uniforms
//   Shared share(Settings, vec2 center)                      once a block; the center counts in pixels
//   vec4 shade(Settings, Shared, ivec2 pixel, vec2 shift)    once a pixel; shift = pixel - center
//
// If it defines SHARES_ROWS, share_row(inout Shared, float shift) comes before each row of a block.
// An epilogue may follow it, which defines HAS_STEPS, `Steps` and run_steps(): see ../compose/steps.glsl.

layout(local_size_x = GROUP_WIDTH) in;

#if PACKS_BYTES // llvmpipe stores one lane at a time, and would also put each lane's four bytes together there.
layout(binding = 0) writeonly uniform uimage2D u_target;

// The bytes that llvmpipe's own conversion gives. The last bit of a float near 2^15 counts 1/256.
uvec4 texel_of(vec4 color) {
    uvec4 bytes = floatBitsToUint(clamp(color, 0.0, 1.0) * (255.0 / 256.0) + 32768.0);
    return uvec4((bytes.r & 255u) | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}
#else
layout(binding = 0) writeonly uniform image2D u_target;
#define texel_of(color) color
#endif

uniform Settings u_settings;
uniform ivec2 u_piece; // the target's corner within the whole picture
uniform int u_side;    // of a block, in pixels

#ifdef HAS_STEPS
uniform Steps u_steps;
#else
#define Steps int
#define u_steps 0
#define run_steps(steps, color, pixel, inside) color
#endif

void draw_pixel(Settings settings, Steps steps, Shared block, ivec2 piece, ivec2 pixel, vec2 shift) {
    vec4 color = shade(settings, block, pixel, shift);
    imageStore(u_target, pixel - piece, texel_of(run_steps(steps, color, pixel, pixel - piece)));
}

// Blocks are laid over the whole picture, so that a piece of it comes out the same. Stores that fall outside
// the target are dropped.
void draw_block(Settings settings, Steps steps, ivec2 piece, int side, ivec2 corner) {
    float middle = 0.5 * float(side - 1);
    Shared shared_part = share(settings, vec2(corner) + middle);
    ivec2 inside = ivec2(0);
#ifdef SHARES_ROWS
    do {
        share_row(shared_part, float(inside.y) - middle);
        inside.x = 0;
        do {
            draw_pixel(settings, steps, shared_part, piece, corner + inside, vec2(inside) - middle);
        } while (++inside.x < side);
    } while (++inside.y < side);
#else
    do {
        draw_pixel(settings, steps, shared_part, piece, corner + inside, vec2(inside) - middle);
        inside = inside.x + 1 < side ? ivec2(inside.x + 1, inside.y) : ivec2(0, inside.y + 1);
    } while (inside.y < side);
#endif
}

#if !LLVMPIPE

void main() {
    draw_block(u_settings, u_steps, u_piece, u_side,
               (u_piece / u_side + ivec2(gl_GlobalInvocationID.xy)) * u_side);
}

#else // It pays for every invocation and every read of a uniform, so one invocation draws a row of blocks.

uniform int u_blocks; // how many at most
uniform int u_right;  // the first column beyond the piece

void main() {
    // Read once, outside the loops. The test is always true, but without it Mesa sees through the copy, and
    // llvmpipe gathers each setting again for every pixel.
    Settings settings;
    Steps steps;
    if (u_side > 0) {
        settings = u_settings;
        steps = u_steps;
    }
    ivec2 piece = u_piece;
    int side = u_side, blocks = u_blocks, right = u_right;

    ivec2 first = ivec2(gl_WorkGroupID.xy) * ivec2(GROUP_WIDTH * blocks, 1) + ivec2(gl_LocalInvocationID.xy);
    ivec2 corner = (piece / side + first) * side;

    // Tested at the end: llvmpipe runs the body of a `for` loop once more than it needs to.
    do {
        draw_block(settings, steps, piece, side, corner);
        corner.x += GROUP_WIDTH * side;
    } while (--blocks > 0 && corner.x < right);
}

#endif
