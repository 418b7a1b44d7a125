#include "compose/planner.h"

#include "base/basics.h"
#include "compose/layer_cache.h"

enum {
    PIECE_SIDE = 8192,
    PIECE_PIXELS = 1 << 21, // holds a 1080p frame
    PIECE_SAMPLES = 16,     // with more, pieces shrink, which bounds the work that is queued for the GPU
    STRIP_BYTES = 1 << 24,
};

// On GLES a filtered texture holds half floats, which are enough on the way to 8 bits.
static TextureDesc desc_of(const Request *request) {
    const Rectangle piece = request->frame.piece;
    const bool filters = request->is_sampled || (request->format == FORMAT_RGBA16 && !request->is_deep);
    return (TextureDesc){piece.width, piece.height, request->format,
                         .filter = filters ? FILTER_LINEAR : FILTER_NEAREST};
}

const Texture *planner_take(PassRunner *runner, const Request *request, Error *error) {
    static const Texture NONE;
    return runner->ready ? &NONE
                         : texture_pool_take(&runner->pool, desc_of(request), request->is_sampled, error);
}

void planner_give(PassRunner *runner, const Texture *texture) {
    texture_pool_give(&runner->pool, texture);
}

// How much of the work lies in it, for the progress bar.
static int weight_of(const Node *node) {
    if (!node)
        return 0;
    const int inputs = weight_of(node->inputs[0]) + weight_of(node->inputs[1]);
    return 1 + inputs * (node->kind->input_request ? 1 : max_int(node->moment.frame.samples, 1));
}

// The inputs are drawn before a target is taken, so a chain of any length holds no more than three.
static const Texture *draw_node(PassRunner *runner, const Node *node, const Request *request,
                                const Texture *target, Error *error) {
    NodeDraw draw = {runner, node, .request = *request};
    const double whole = weight_of(node);
    double done = 0;
    bool ok = true;
    for (int i = 0; ok && i < 2 && node->kind->input_request; i++) {
        if (!node->inputs[i])
            continue;
        Request wanted = node->kind->input_request(node, i, request);
        const double before = done;
        done += weight_of(node->inputs[i]) / whole;
        wanted.frame.progress = progress_part(&request->frame.progress, before, done);
        draw.inputs[i] =
            (DrawnPiece){wanted.frame.piece, planner_pull(runner, node->inputs[i], &wanted, error)};
        ok = draw.inputs[i].texture != NULL;
    }
    draw.request.frame.seconds = node->moment.frame.seconds;
    draw.request.frame.progress = progress_part(&request->frame.progress, done, 1);
    draw.target = target || !ok ? target : planner_take(runner, request, error);
    ok = ok && draw.target && node->kind->draw(&draw, error);
    planner_give(runner, draw.inputs[0].texture);
    planner_give(runner, draw.inputs[1].texture);
    planner_give(runner, ok || target ? NULL : draw.target);
    return ok ? draw.target : NULL;
}

bool planner_draw(PassRunner *runner, const Node *node, const Request *request, const Texture *target,
                  Error *error) {
    return draw_node(runner, node, request, target, error) != NULL;
}

const Texture *planner_pull_into(PassRunner *runner, const Node *node, const Request *request,
                                 const Texture *target, Error *error) {
    LayerCache *cache = runner->ready ? NULL : node->cache;
    if (!cache ||
        !layer_cache_use(cache, number_hash(runner->revision, node->hash), request, desc_of(request)))
        return draw_node(runner, node, request, target, error);
    cache->is_drawn = cache->is_drawn || draw_node(runner, node, request, &cache->texture, error);
    if (cache->is_drawn && target)
        texture_blit(&cache->texture, texture_whole(&cache->texture), target, texture_whole(&cache->texture));
    return !cache->is_drawn ? NULL : target ? target : &cache->texture;
}

const Texture *planner_pull(PassRunner *runner, const Node *node, const Request *request, Error *error) {
    return planner_pull_into(runner, node, request, NULL, error);
}

bool planner_cut(Cut *cut, const Needs *needs, const Frame *frame, int pixel_bytes, bool in_one_strip,
                 Error *error) {
    const int width = frame->width, height = frame->height;
    const int side = min_int(PIECE_SIDE, gpu_capabilities()->max_texture_size);
    const bool fits = max_int(width, height) <= side;
    *cut = (Cut){height, width, height};
    if (needs->whole)
        return fits ||
               FAIL(error,
                    "a shader with feedback, passes, vertices of its own or a layer or preset in a channel, "
                    "an effect and a transition cannot be drawn in pieces, so the limit is %d pixels a side",
                    side);
    if (needs->blooms && fits && (double)width * height <= BLOOM_WHOLE_PIXELS &&
        frame->samples <= PIECE_SAMPLES)
        return true;

    // The margins are drawn for each piece, so pieces that have them are taller and narrower.
    const int margins = 2 * (int)ceil(needs->margin * min_int(width, height));
    const int usual_rows = STRIP_BYTES / pixel_bytes / width;
    const int pixels = PIECE_PIXELS / max_int(frame->samples / PIECE_SAMPLES, 1);
    if (!in_one_strip)
        cut->strip_rows = min_int(height, max_int(usual_rows, min_int(margins, 3 * usual_rows)));
    // A 3D scene grows a piece that starts at an odd row or column.
    const int room = max_int(side - margins - 2, side / 8);
    if (!fits || margins)
        cut->piece_width = min_int(
            width, margins ? min_int(room, max_int(pixels / (cut->strip_rows + margins), margins)) : side);
    cut->piece_height = min_int(min_int(cut->strip_rows, room), max_int(pixels / cut->piece_width, 1));
    return true;
}
