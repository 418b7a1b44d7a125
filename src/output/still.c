#include "output/still.h"

#include "base/basics.h"
#include "output/image.h"

#include <stdlib.h>

enum { STRIP_PIXELS = 1 << 22, PIECE_SIDE = 8192 };

static bool draw_strip(Renderer *renderer, const Params *params, Frame frame, const Target *target,
                       unsigned char *pixels, Error *error) {
    bool ok = true;
    for (; ok && frame.piece.x < frame.width; frame.piece.x += target->width) {
        frame.piece.width = min_int(target->width, frame.width - frame.piece.x);
        ok = renderer_draw(renderer, params, &frame, target, error) &&
             target_read(target, frame.piece.width, frame.piece.height, frame.width,
                         pixels + (ptrdiff_t)4 * frame.piece.x, error);
    }
    return ok;
}

bool still_write(Renderer *renderer, const Params *params, const Frame *frame, const char *path,
                 const Progress *progress, Error *error) {
    const ImageInfo info = {frame->width, frame->height};
    const int strip_rows = min_int(min_int(frame->height, PIECE_SIDE), STRIP_PIXELS / frame->width);
    const ptrdiff_t row_bytes = (ptrdiff_t)4 * frame->width;
    unsigned char *pixels = malloc((size_t)(row_bytes * strip_rows));
    Target target = {0};
    NewFile file = {0};
    void *writer = NULL;
    bool ok = (pixels || FAIL_MEMORY(error)) && new_file_open(&file, path, error) &&
              target_reserve(&target, min_int(frame->width, PIECE_SIDE), strip_rows, GL_RGBA8, error);
    if (ok)
        writer = PNG_FORMAT.begin(&file, &info, error);
    ok = writer != NULL;
    for (int top = frame->height; ok && top > 0; top -= strip_rows) {
        Frame strip = *frame;
        const int count = min_int(strip_rows, top);
        strip.piece = (Rectangle){.y = top - count, .height = count};
        const Rows rows = {pixels + (count - 1) * row_bytes, -row_bytes, count};
        ok = draw_strip(renderer, params, strip, &target, pixels, error) &&
             PNG_FORMAT.write(writer, &rows, error) &&
             progress_report(progress, 1 - (double)strip.piece.y / frame->height, error);
    }
    ok = ok && new_file_commit(&file, error);
    PNG_FORMAT.destroy(writer);
    new_file_discard(&file);
    target_free(&target);
    free(pixels);
    return ok;
}
