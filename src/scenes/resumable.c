#include "scenes/resumable.h"

#include "base/basics.h"

// A few milliseconds of a land's passes on llvmpipe.
enum { STRIP_PIXELS = 1 << 14 };

void resumable_begin(Resumable *work, const PassRunner *runner, uint64_t hash) {
    const int done = work->is_in_parts && hash == work->hash ? work->done : 0;
    *work = (Resumable){hash, done, .is_in_parts = done > 0 || runner->deadline > 0};
}

bool resumable_next(Resumable *work) {
    return work->reached++ >= work->done;
}

bool resumable_keep(Resumable *work, PassRunner *runner, Error *error) {
    work->done = work->reached;
    return pass_checkpoint(runner, error);
}

// llvmpipe would compile anew if only one of the strip's and the target's heights were a power of two.
static int strip_rows(const Texture *target) {
    const int rows = 1 << ilogb(max_int(STRIP_PIXELS / target->width, 4));
    return min_int(target->height & (target->height - 1) ? rows - 1 : rows, target->height);
}

bool resumable_run(Resumable *work, PassRunner *runner, Rectangle piece, const Texture *target,
                   Error *error) {
    if (!work || !work->is_in_parts)
        return pass_run(runner, piece, 1, target, error);
    TextureDesc desc = target->desc;
    desc.height = strip_rows(target);
    Texture strip = {0};
    bool ok = true;
    for (int y = 0; ok && y < piece.height; y += desc.height) {
        if (!resumable_next(work))
            continue;
        const int rows = min_int(desc.height, piece.height - y);
        ok = texture_reserve(&strip, desc, error) &&
             pass_run(runner, (Rectangle){piece.x, piece.y + y, piece.width, rows}, 1, &strip, error);
        if (ok)
            texture_blit(&strip, (Rectangle){0, 0, piece.width, rows}, target,
                         (Rectangle){0, y, piece.width, rows});
        ok = ok && resumable_keep(work, runner, error);
    }
    texture_free(&strip);
    return ok;
}
